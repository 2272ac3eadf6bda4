#include "engine/fit/rates.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/series.hpp"

#include <fmt/format.h>

namespace takt {

Schedule DailyRates::schedule(std::string name) const {
    Schedule schedule{.name = std::move(name), .repeat = "1 d"};
    for (std::size_t period = 0; period < per_hour.size(); ++period) {
        const std::string rate = fmt::format("{:.5g}", per_hour[period]);
        if (schedule.steps.empty() || schedule.steps.back().value != rate)
            schedule.steps.push_back({fmt::format("{} h", static_cast<double>(period) * period_minutes / 60), rate});
    }
    return schedule;
}

DailyRates count_rates(const std::filesystem::path& file, const Table& columns, int period_minutes) {
    constexpr int minutes_a_day = 24 * 60;
    if (period_minutes <= 0 || minutes_a_day % period_minutes != 0)
        throw InputError(fmt::format("A day cannot be divided into periods of {} minutes.", period_minutes));
    Table stamps{
        {"type", std::string(no_column)}, {"priority", std::string(no_column)}, {"at", std::string(no_column)}};
    for (const std::string_view key : {"time", "date", "dates", "decimal", "where"})
        stamps.set(key, columns[key]);
    const Arrivals arrivals = read_arrivals(read_arrival_sheet(file, stamps), stamps, TimeUnit::minute);

    DailyRates rates{period_minutes, std::vector<double>(minutes_a_day / period_minutes), arrivals.warnings};
    Tick latest_day = -1;
    int days = 0;
    for (const Tick time : arrivals.times) {
        const Tick minute = time / ticks_per_unit;
        ++rates.per_hour[minute % minutes_a_day / period_minutes];
        days += minute / minutes_a_day > latest_day ? 1 : 0;
        latest_day = minute / minutes_a_day;
    }
    for (double& rate : rates.per_hour)
        rate *= 60.0 / period_minutes / days;
    rates.notes.push_back(
        fmt::format("{} arrivals on {} {}.", arrivals.times.size(), days, days == 1 ? "day" : "days"));
    return rates;
}

} // namespace takt
