#pragma once

#include "engine/kernel/time.hpp"
#include "engine/model/model.hpp"

#include <chrono>

namespace takt {

inline constexpr std::array<std::string_view, 7> weekday_names{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};

/// From 0 for `Mon` or `Monday`, in any letter case.
std::optional<int> parse_weekday(std::string_view word);

constexpr Tick ticks_in_a_day(TimeUnit unit) {
    return ticks_per_unit / static_cast<Tick>(milliseconds_in(unit)) * 86'400'000;
}

/// The length of the moment that `text` begins with: `Mon 6:00`, `Week 2 Fri 14:00`, `Day 2 08:00`, `2027-03-01 06:00`
/// or `8:30`. 0 if there is none.
std::size_t moment_length(std::string_view text);

/// Tells the times of a run as people do: by the day, and the time of day. Time zero is a midnight.
struct WallClock {
    TimeUnit unit = TimeUnit::minute;
    /// The date of time zero.
    std::optional<std::chrono::sys_days> start;
    /// Whether the days of the week matter to the model.
    bool has_week = false;

    bool has_calendar() const { return start || has_week; }
    /// Of time zero, from 0 for Monday.
    int first_weekday() const;
    /// Of the day that begins so many days after time zero: "Tue 2 Mar", "Week 2 Tue" or, without a calendar, "Day 9".
    std::string day_text(std::int64_t days) const;
    /// Such as "07:30", or "07:30:15" if `seconds_too` and there are any.
    std::string time_of_day_text(Tick time, bool seconds_too) const;
    /// Both, as in "Tue 07:30".
    std::string text(Tick time, bool seconds_too = true) const;
    /// Whole days since time zero, by the same rounding as the texts.
    std::int64_t days_at(Tick time) const;
    /// The time of what `moment_length` has found. A weekday is the first from time zero. Throws InputError.
    double time_of(std::string_view moment) const;
};

WallClock wall_clock_of(const Model& model, std::optional<std::chrono::sys_days> start);

} // namespace takt
