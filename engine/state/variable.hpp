#pragma once

#include "engine/expression/term.hpp"
#include "engine/kernel/time.hpp"

#include <utility>

namespace takt::inline core {

class Variable {
public:
    /// `unset` until the run has begun.
    double value() const { return value_; }
    /// These two count from the warm-up. The area is in ticks.
    double change() const { return value_ - at_warmup_; }
    double area(Tick now) const { return area_ + (now > changed_ ? value_ * static_cast<double>(now - changed_) : 0); }

    void begin(double value) { at_warmup_ = value_ = value; }

    /// Says whether it has changed.
    bool set(double value, Tick now) {
        area_ = area(now);
        changed_ = now;
        return std::exchange(value_, value) != value;
    }

    void clear_statistics(Tick now) {
        at_warmup_ = value_;
        area_ = 0;
        changed_ = now;
    }

private:
    double value_ = unset;
    double at_warmup_ = unset;
    double area_ = 0;
    Tick changed_ = 0;
};

/// How far a schedule has got.
struct SchedulePosition {
    double value = 0;
    Index next = 0;
    Tick period_start = 0;
};

} // namespace takt::inline core
