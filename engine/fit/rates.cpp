#include "engine/fit/rates.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/filter.hpp"
#include "engine/data/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

constexpr int minutes_a_day = 24 * 60;

/// For each row, counted from a Monday's midnight before all of them.
std::vector<std::int64_t> arrival_minutes(const DataSheet& sheet, const Table& columns, TimeUnit unit) {
    Series moments = read_arrival_moments(sheet, columns);
    moments.require_clean();
    moments.drop_zones();
    constexpr double ms_from_year_1 = 719'162 * 86'400'000.0; // It began on a Monday.
    std::vector<std::int64_t> minutes(sheet.rows());
    for (std::size_t row = 0; row < minutes.size(); ++row) {
        const double ms = convert(moments.values[row], moments.unit.value_or(unit), TimeUnit::millisecond) +
                          (moments.form == Series::Form::date ? ms_from_year_1 : 0);
        if (std::isnan(ms) || ms < 0 || ms > 1e15)
            throw InputError(sheet.cite(*moments.column, row) + " is not a time.");
        minutes[row] = static_cast<std::int64_t>(ms + 1e-3) / 60'000;
    }
    return minutes;
}

} // namespace

TimeTable DailyRates::with_closed_days() const {
    if (closed.none())
        return day;
    TimeTable week{.repeat_days = 7, .notes = day.notes};
    for (std::int64_t weekday = 0; weekday < 7; ++weekday)
        for (const auto& [from, to, value] : day.spans)
            if (!closed[weekday])
                week.spans.push_back({from + weekday * 86'400, to + weekday * 86'400, value});
    return week;
}

DailyRates count_rates(const std::filesystem::path& file, const Table& columns, int period_minutes, TimeUnit unit) {
    if (period_minutes <= 0 || minutes_a_day % period_minutes != 0)
        throw InputError(fmt::format("A day cannot be divided into periods of {} minutes.", period_minutes));
    if (columns["time"].text == no_column)
        throw InputError("Rates need a column of times.");
    DataSheet sheet = read_arrival_sheet(file, columns);
    filter_rows(sheet, columns);
    const std::vector<std::int64_t> minutes = arrival_minutes(sheet, columns, unit);

    // Periods are numbered through the weeks, so that the rest by those of a week gives the weekday and the time.
    const std::int64_t in_day = minutes_a_day / period_minutes;
    const std::int64_t in_week = 7 * in_day;
    std::vector<double> counts(in_day);
    std::bitset<7> open;
    for (const std::int64_t minute : minutes) {
        ++counts[minute / period_minutes % in_day];
        open.set(minute / minutes_a_day % 7);
    }
    const std::int64_t first = std::ranges::min(minutes) / period_minutes;
    const std::int64_t last = std::ranges::max(minutes) / period_minutes;
    DailyRates rates{{.notes = sheet.warnings}};
    std::vector<std::int64_t> covered(in_day);
    for (std::int64_t period = first; period <= last && period < first + in_week; ++period) {
        if (open[period / in_day % 7])
            covered[period % in_day] += (last - period) / in_week + 1;
        else
            rates.closed.set(period / in_day % 7);
    }
    const std::int64_t length = period_minutes * 60L;
    for (std::int64_t period = 0; period < in_day; ++period)
        if (counts[period] > 0)
            rates.day.spans.push_back({period * length, (period + 1) * length,
                                       counts[period] * 60 / period_minutes / static_cast<double>(covered[period])});

    const std::int64_t days = last / in_day - first / in_day + 1;
    rates.day.notes.push_back(fmt::format("{} arrivals over {} {}.", minutes.size(), days, days == 1 ? "day" : "days"));
    std::vector<std::string_view> closed;
    for (std::size_t weekday = 0; const char* name : {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"})
        if (rates.closed[weekday++])
            closed.emplace_back(name);
    if (!closed.empty())
        rates.day.notes.push_back(
            fmt::format("Closed on {}, when nothing ever arrives. The rates are those of the other days.",
                        fmt::join(closed, ", ")));
    return rates;
}

} // namespace takt
