#pragma once

#include "engine/model/limits.hpp"
#include "engine/plan/formula.hpp"
#include "engine/stats/level.hpp"

namespace takt::inline core {

/// A quantity of stock in whole grains, so that nothing is lost to rounding. Six decimals, and thirds, are exact.
using Amount = std::int64_t;
inline constexpr Amount grains_per_unit = 9'000'000;
inline constexpr Amount largest_amount = limits::stock * grains_per_unit;

inline double in_units(TickSum amount) {
    return ratio(amount, grains_per_unit);
}

/// The stock of one type, or all of a stock, and the record of what it has been.
class Shelf {
public:
    Amount level() const { return level_.value(); }
    Amount position() const { return level() + on_order - backlog.value(); }

    void add(Amount change, Tick now) {
        highest_.note(level(), now);
        lowest_.note(largest_amount - level(), now);
        level_.add(change, now);
    }

    /// These three count from the warm-up. A level that did not outlast its instant is no extreme.
    TickSum area(Tick now) const { return level_.area(now); }
    Amount highest() const { return highest_.maximum(level()); }
    Amount lowest() const { return largest_amount - lowest_.maximum(largest_amount - level()); }

    void clear_statistics(Tick now) {
        highest_.clear(level(), now);
        lowest_.clear(largest_amount - level(), now);
        level_.clear(now);
        backlog.clear(now);
        asked = filled = orders = 0;
    }

    Level backlog;
    Amount on_order = 0;
    std::int64_t orders = 0;
    /// All that entities asked for, and what they got in the instant of asking and kept.
    TickSum asked = 0;
    TickSum filled = 0;

private:
    Level level_;
    Peak highest_;
    /// Of the distance from the largest amount.
    Peak lowest_;
};

} // namespace takt::inline core
