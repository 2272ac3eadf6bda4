#pragma once

#include "engine/kernel/time.hpp"

#include <algorithm>

namespace takt {

/// Sums of ticks are exact, so they do not depend on the order of their terms.
__extension__ using TickSum = __int128;

inline constexpr double no_figure = std::numeric_limits<double>::quiet_NaN();

/// A ratio to nothing is no figure, never 0.
inline double ratio(TickSum part, TickSum whole) {
    return whole == 0 ? no_figure : static_cast<double>(part) / static_cast<double>(whole);
}

/// A count that changes over time, such as the length of a queue.
class Level {
public:
    std::int64_t value() const { return value_; }

    void add(std::int64_t change, Tick now) {
        const Tick held_for = now - changed_;
        area_ += TickSum{value_} * held_for;
        // A value that did not outlast its instant is no maximum.
        peak_ = std::max(peak_, held_for > 0 ? value_ : 0);
        changed_ = now;
        value_ += change;
    }

    /// For a level whose area and maximum are never asked for.
    void add_untimed(std::int64_t change) { value_ += change; }

    void set(std::int64_t value, Tick now) { add(value - value_, now); }

    /// Allows for stays that began and ended without a call of `add`.
    void add_passing(TickSum area, std::int64_t maximum) {
        area_ += area;
        peak_ = std::max(peak_, maximum);
    }

    /// The integral over time since the last `clear`.
    TickSum area(Tick now) const { return area_ + TickSum{value_} * (now - changed_); }
    /// Since the last `clear`.
    std::int64_t maximum() const { return std::max({maximum_, peak_, value_}); }

    /// The maximum since the last call.
    std::int64_t take_peak(Tick now) {
        add(0, now);
        const std::int64_t peak = std::max({earlier_peak_, peak_, value_});
        maximum_ = maximum();
        earlier_peak_ = peak_ = 0;
        return peak;
    }

    /// Keeps the value and forgets its past.
    void clear(Tick now) {
        add(0, now);
        earlier_peak_ = std::max(earlier_peak_, peak_);
        area_ = maximum_ = peak_ = 0;
    }

private:
    TickSum area_ = 0;
    Tick changed_ = 0;
    std::int64_t value_ = 0;
    /// Since the last `clear` or `take_peak`; the next two hold what came before.
    std::int64_t peak_ = 0;
    std::int64_t maximum_ = 0;
    std::int64_t earlier_peak_ = 0;
};

} // namespace takt
