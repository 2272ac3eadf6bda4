#pragma once

#include "engine/library/clock.hpp"
#include "engine/stats/tally.hpp"

#include <memory>

namespace takt::library {

/// The statistics of a queue, kept as the blocks keep theirs. A figure of nothing is NaN.
class Waits {
public:
    std::size_t size() const { return static_cast<std::size_t>(length_.value()); }
    bool empty() const { return length_.value() == 0; }

    /// Over time.
    double length_mean() const { return ratio(length_.area(now()), now() - since_); }
    std::int64_t length_max() const { return peak_.maximum(length_.value()); }
    /// The count, mean, percentiles and maximum of the waits that have ended.
    TimeSpread waits() const { return waits_.spread(); }

    /// Starts afresh from now, as at the end of a warm-up.
    void clear_statistics() {
        since_ = now();
        length_.clear(since_);
        peak_.clear(length_.value(), since_);
        waits_.clear();
    }

protected:
    explicit Waits(std::shared_ptr<const Clock> clock) : clock_(std::move(clock)), since_(now()) {}
    // A moved-from queue would have no clock, so moving copies.
    Waits(const Waits&) = default;
    Waits& operator=(const Waits&) = default;
    ~Waits() = default;

    Tick now() const { return clock_->now; }
    Tick since() const { return since_; }
    void note_entry() { change_length(1); }
    void note_exit(Tick entered) {
        change_length(-1);
        waits_.add(now() - entered);
    }
    void note_no_wait() { waits_.add(0); }

private:
    void change_length(std::int64_t change) {
        peak_.note(length_.value(), now());
        length_.add(change, now());
    }

    std::shared_ptr<const Clock> clock_;
    Tick since_;
    Level length_;
    Peak peak_;
    Tally waits_;
};

} // namespace takt::library
