#pragma once

#include "engine/data/stretches.hpp"
#include "engine/fit/time_table.hpp"

#include <bitset>

// What the stamps of a log say about the hours of the week. A pattern counts only where chance cannot explain it.
namespace takt {

inline constexpr std::size_t hours_a_week = 168;
/// From Monday 0:00.
using WeekHours = std::bitset<hours_a_week>;

/// Counts events by the hour of the week in which they fall.
class WeekTally {
public:
    /// The log runs from `first` to `last`, on a clock of minutes that starts at a midnight of this weekday, from 0.
    WeekTally(int weekday, Tick first, Tick last);

    void add(Tick time) { ++counts_[hour_of_week(hour_of(time))]; }

    /// An hour, by the simplest pattern that fits. Nothing if that is a steady rate.
    std::optional<TimeTable> rates() const;
    /// Those of these hours that remain once the stretches are taken out which are too long to be empty by chance.
    WeekHours active_among(WeekHours hours) const;
    /// When, during the log, it is none of these hours.
    Stretches outside(const WeekHours& hours) const;

private:
    using ByHour = std::array<double, hours_a_week>;

    static std::int64_t hour_of(Tick time) { return time / to_ticks(60); }
    std::size_t hour_of_week(std::int64_t hour) const { return (hour + 24L * weekday_) % hours_a_week; }
    ByHour fitted_rates(std::initializer_list<std::size_t (*)(std::size_t)> factors, int& parameters) const;

    int weekday_;
    std::int64_t first_hour_;
    std::int64_t last_hour_;
    ByHour counts_{};
    /// How often the log covers each.
    ByHour covered_{};
};

/// A schedule's `week` that is 1 in these hours.
std::vector<ScheduleStep> week_of(const WeekHours& hours);

} // namespace takt
