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

/// A count that changes over time, such as the length of a queue, and its integral.
///
/// It keeps the sum of the changes, each times the time at which it came. So a change of 1 takes no multiplication, and
/// changes may be added in any order.
class Level {
public:
    std::int64_t value() const { return value_; }

    void add(std::int64_t change, Tick now) {
        value_ += change;
        moment_ += TickSum{change} * static_cast<std::uint64_t>(now);
    }

    /// For a level whose area is never asked for.
    void add_untimed(std::int64_t change) { value_ += change; }

    void set(std::int64_t value, Tick now) { add(value - value_, now); }

    /// Allows for stays that began and ended without a call of `add`.
    void add_area(TickSum area) { moment_ -= area; }

    /// The integral over time since the last `clear`.
    TickSum area(Tick now) const { return TickSum{value_} * now - moment_; }

    /// Keeps the value and forgets its past.
    void clear(Tick now) { moment_ = TickSum{value_} * now; }

private:
    TickSum moment_ = 0;
    std::int64_t value_ = 0;
};

/// The greatest value that a level has had. One that did not outlast its instant does not count.
class Peak {
public:
    /// To be called before each change, with the value that then ends.
    void note(std::int64_t value, Tick now) {
        if (value > recent_ && now > changed_) [[unlikely]]
            recent_ = value;
        changed_ = now;
    }

    /// Allows for a value that came and went without a call of `note`.
    void raise(std::int64_t value) { recent_ = std::max(recent_, value); }

    /// Since the last `clear`. `value` is the present one, here and below.
    std::int64_t maximum(std::int64_t value) const { return std::max({measured_, recent_, value}); }

    /// The maximum since the last call.
    std::int64_t take(std::int64_t value, Tick now) {
        note(value, now);
        const std::int64_t peak = std::max({untaken_, recent_, value});
        measured_ = maximum(value);
        untaken_ = recent_ = 0;
        return peak;
    }

    void clear(std::int64_t value, Tick now) {
        note(value, now);
        untaken_ = std::max(untaken_, recent_);
        measured_ = recent_ = 0;
    }

private:
    Tick changed_ = 0;
    /// Since the last `clear` or `take`; the next two hold what came before.
    std::int64_t recent_ = 0;
    std::int64_t measured_ = 0;
    std::int64_t untaken_ = 0;
};

} // namespace takt
