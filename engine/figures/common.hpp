#pragma once

#include "engine/figures/reporter.hpp"

// The figures that several kinds of block have.
namespace takt::inline core {

inline double as_figure(std::int64_t count) {
    return static_cast<double>(count);
}

template <double TimeSpread::* Member>
double spread_figure(Reporter& reporter) {
    return reporter.spread().*Member;
}

/// Of a row that is worked out from waits or flow times, and is kept for each type.
template <double TimeSpread::* Member>
Figure duration_figure(std::string_view key, std::string_view label, std::string_view help) {
    return {.statistic = {key, label, Quantity::time, -1, help},
            .value = spread_figure<Member>,
            .by_type = true,
            .of_durations = true};
}

FigureList joined(std::initializer_list<FigureList> lists);

/// These count a whole block, also when its first part is asked.
Figure entered_figure();
Figure created_figure();
Figure remaining_figure();
/// `entered`, `left` and `remaining`.
FigureList passage_figures();
Figure length_figure();
/// Those of a kind that counts its stays: the above, and their mean.
const FigureList& stay_figures();
FigureList wait_figures();
FigureList flow_time_figures();
/// Of a resource that moves.
FigureList travel_figures();
Figure within_target_figure(bool (*is_shown)(const Plan&, Index));

inline constexpr Statistic utilization_statistic{"utilization", "Utilization", Quantity::share, 0,
                                                 "The share of duty time spent working, or in use."};
inline constexpr Statistic final_statistic{"final", "Final value", Quantity::number, 0,
                                           "A variable's value, or a stock's level, at the end."};
inline constexpr Statistic duty_statistic{"duty_time", "Time on duty", Quantity::time, 0,
                                          "The time of all servers or units on duty or in overtime."};
inline constexpr Statistic down_statistic{"down_share", "Down", Quantity::share, -1,
                                          "The share of duty time under repair or waiting for it, or on a break."};
inline constexpr Statistic overtime_statistic{"overtime", "Overtime", Quantity::time, -1,
                                              "Work and setup, or units in use, above the number on duty."};

} // namespace takt::inline core
