#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// How arrivals are spread over the day.
struct DailyRates {
    int period_minutes = 60;
    /// For each period from midnight on, the mean over the days on which anything arrived.
    std::vector<double> per_hour;
    /// What was counted and what was left out.
    std::vector<std::string> notes;

    /// It repeats daily. A generator follows it with the rate `name / 1 h`.
    Schedule schedule(std::string name) const;
};

/// Counts the stamps in the `time` and `date` of `columns`, which are as a generator's. The period must divide a day.
/// Throws InputError.
DailyRates count_rates(const std::filesystem::path& file, const Table& columns, int period_minutes);

} // namespace takt
