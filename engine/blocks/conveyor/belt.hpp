#pragma once

#include "engine/kernel/time.hpp"
#include "engine/plan/formula.hpp"

#include <algorithm>
#include <deque>

namespace takt::inline core {

/// The size of a belt. Lengths are given as the time that it takes to run them.
struct BeltSize {
    Tick length = 1;
    Tick item = 1;
    std::int64_t places = 1;
};

/// Where entities are on a belt. It goes by a clock of its own, which stands while the belt does.
///
/// An entity has either run freely since it got on, or has closed up, and is then a whole number of items behind the
/// first. So nothing need be done for any but the first and the last, however many there are.
class Belt {
public:
    struct Rider {
        Index entity;
        Tick got_on;
    };

    explicit Belt(BeltSize size) : size_(size) {}

    /// The foremost first.
    const std::deque<Rider>& riders() const { return riders_; }
    bool is_running() const { return is_running_; }

    void set_running(bool is_running, Tick now) {
        clock_ = clock(now);
        clock_read_ = now;
        is_running_ = is_running;
    }

    void put_on(Index entity, Tick now) {
        if (riders_.empty())
            first_due_ = clock(now) + size_.length;
        riders_.push_back({entity, clock(now)});
    }

    void take_off_first(Tick now) {
        riders_.pop_front();
        if (!riders_.empty())
            first_due_ = std::max(riders_.front().got_on + size_.length, clock(now) + size_.item);
    }

    /// How long it must still run until the first is at the end.
    Tick run_to_end(Tick now) const { return std::max<Tick>(first_due_ - clock(now), 0); }

    /// The same until another can be put on; `never` while it is full.
    Tick run_to_room(Tick now) const {
        const std::int64_t count = std::ssize(riders_);
        if (count == 0 || count == size_.places)
            return count == 0 ? 0 : never;
        const Tick due = std::max(riders_.back().got_on + size_.item, first_due_ - size_.length + count * size_.item);
        return std::max<Tick>(due - clock(now), 0);
    }

    /// How far the one with so many ahead of it has got.
    Tick position(std::int64_t ahead, Tick now) const {
        return std::min(clock(now) - riders_[ahead].got_on, size_.length - run_to_end(now) - ahead * size_.item);
    }

private:
    Tick clock(Tick now) const { return clock_ + (is_running_ ? now - clock_read_ : 0); }

    BeltSize size_;
    std::deque<Rider> riders_;
    /// When the first is, or was, at the end.
    Tick first_due_ = 0;
    Tick clock_ = 0;
    Tick clock_read_ = 0;
    bool is_running_ = true;
};

} // namespace takt::inline core
