#pragma once

#include "ui/playback/moment.hpp"

namespace takt::ui {

/// Copies of a run at about even numbers of events. When they grow too many or too large, every other one goes.
class Checkpoints {
public:
    struct Limits {
        std::int64_t first_spacing = 20'000;
        std::size_t count = 1024;
        std::size_t bytes = 192 << 20;
    };

    Checkpoints(Moment start, Limits limits);

    /// Keeps a copy if `moment` is far enough beyond the last one.
    void offer(const Moment& moment);
    /// The latest that is not after `time`.
    const Moment& at(Tick time) const;
    /// The latest that has had no more than so many events, or else the start.
    const Moment& within_events(std::int64_t events) const;
    /// Whether there is room for copies of a run this large.
    bool can_copy(const Moment& moment) const { return moment.bytes() <= limits_.bytes / 2; }
    std::size_t bytes() const { return bytes_; }

private:
    void thin();

    Limits limits_;
    std::int64_t spacing_;
    std::size_t bytes_ = 0;
    std::vector<Moment> moments_;
};

} // namespace takt::ui
