#pragma once

#include "engine/kernel/time_unit.hpp"

#include <array>
#include <chrono>

namespace takt {

inline constexpr double day_ms = milliseconds_in(TimeUnit::day);

/// A finite number with this decimal mark. The other mark, a space or an apostrophe may group its thousands.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);

/// `8:05`, `08:05:30.5` or `8:05 pm` in milliseconds. The hours may exceed a day.
std::optional<double> parse_clock(std::string_view cell);

enum class DateOrder { day_first, month_first, year_first };

/// A date as it is spelled, with the time of day if it has one.
struct Stamp {
    std::array<int, 3> parts{};
    /// The order, if the spelling leaves no doubt.
    std::optional<DateOrder> order;
    /// What stands between the parts; 0 if nothing does.
    char separator = 0;
    double clock_ms = 0;
    /// How far the time zone is ahead of UTC, if one is written.
    std::optional<double> zone_ms;

    /// Days since 1970, if the parts in this order make a date.
    std::optional<int> day(DateOrder assumed) const;
};

std::optional<Stamp> parse_stamp(std::string_view cell);

/// A day whose spelling leaves no doubt, such as `2027-03-01` or `1 March 2027`.
std::optional<std::chrono::sys_days> parse_date(std::string_view text);

/// `s`, `sec`, `Seconds` and so on.
std::optional<TimeUnit> parse_unit(std::string_view word);

} // namespace takt
