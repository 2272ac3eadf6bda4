#pragma once

#include "engine/fit/time_table.hpp"

#include <bitset>

namespace takt {

/// How arrivals are spread over the day.
struct DailyRates {
    /// Arrivals an hour on a day that is open.
    TimeTable day;
    /// The weekdays, from Monday, that the file covers and on which nothing ever arrives.
    std::bitset<7> closed;

    /// The day, or a week of such days if any is closed.
    TimeTable with_closed_days() const;
};

/// Counts the stamps in the `time` and `date` of `columns`, which are as a generator's, by the clock as it is written.
/// The period must divide a day. `unit` is that of plain numbers. Throws InputError.
DailyRates count_rates(const std::filesystem::path& file, const Table& columns, int period_minutes,
                       TimeUnit unit = TimeUnit::minute);

} // namespace takt
