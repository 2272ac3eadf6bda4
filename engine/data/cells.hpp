#pragma once

#include "engine/model/wall_clock.hpp"

#include <array>
#include <chrono>
#include <string>
#include <vector>

namespace takt {

inline constexpr double day_ms = milliseconds_in(TimeUnit::day);

/// A finite number with this decimal mark. The other mark, a space or an apostrophe may group its thousands.
/// `25 %` is 0.25.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);

/// `8:05`, `08:05:30.5`, `8:05 pm` or `8 pm` in milliseconds. The hours may exceed a day. Two parts are minutes and
/// seconds if they have a fraction, as `46:29.0`, or if the caller knows that they have `no_hours`.
std::optional<double> parse_clock(std::string_view cell, bool no_hours = false);

/// A time of day that may also be written `8.42`, as it is where a date goes with it.
std::optional<double> parse_time_of_day(std::string_view cell);

/// A part of a day in milliseconds. It may run into the next.
struct Slot {
    double from = 0;
    double to = 0;
};

/// `6AM-7AM`, `6-7 pm`, `10:20 - 10:30` or `22:00 to 6:00`.
std::optional<Slot> parse_slot(std::string_view cell);

/// `Mon`, `Mon-Fri` or `Sat, Sun`. None for anything else.
std::vector<int> parse_weekdays(std::string_view cell);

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
    /// In `08:00-09:00`, what was read as the zone may be the end of an appointment.
    bool may_be_slot = false;

    /// Days since 1970, if the parts in this order make a date.
    std::optional<int> day(DateOrder assumed) const;
};

std::optional<Stamp> parse_stamp(std::string_view cell);

/// A day whose spelling leaves no doubt, such as `2027-03-01` or `1 March 2027`.
std::optional<std::chrono::sys_days> parse_date(std::string_view text);

/// As `parse_date` reads it.
std::string date_text(std::chrono::sys_days day);

/// `s`, `sec`, `Seconds` and so on.
std::optional<TimeUnit> parse_unit(std::string_view word);

} // namespace takt
