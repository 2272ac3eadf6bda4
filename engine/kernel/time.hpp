#pragma once

#include <cstdint>
#include <limits>

namespace takt {

/// The clock counts whole ticks, so that sums of decimal times meet exactly.
using Tick = std::int64_t;

/// Divisible by the milliseconds of a day, and by many powers of ten.
inline constexpr Tick ticks_per_unit = 864'000'000;

/// The latest time that a run can reach, in time units.
inline constexpr double latest_time = 4e9;

/// Later than any time in a run, yet safe to add to one.
inline constexpr Tick never = std::numeric_limits<Tick>::max() / 2;

/// `units` must not be negative or NaN. What lies beyond the clock's range is `never`.
constexpr Tick to_ticks(double units) {
    const double ticks = units * ticks_per_unit + 0.5;
    return ticks < static_cast<double>(never) ? static_cast<Tick>(ticks) : never;
}

constexpr double to_units(Tick ticks) {
    return ticks >= never ? std::numeric_limits<double>::infinity() : static_cast<double>(ticks) / ticks_per_unit;
}

} // namespace takt
