#include "engine/fit/time_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace takt {
namespace {

constexpr std::int64_t seconds_a_day = 86'400;

std::string time_text(std::int64_t seconds) {
    if (seconds % 900 == 0)
        return fmt::format("{} h", static_cast<double>(seconds) / 3600);
    return seconds % 60 == 0 ? fmt::format("{} min", seconds / 60) : fmt::format("{} s", seconds);
}

} // namespace

std::vector<TimeTable::Step> TimeTable::steps(std::optional<std::chrono::sys_days> start) const {
    std::int64_t days_before_start = 0;
    if (start && first_day)
        days_before_start = (*start - *first_day).count();
    else if (start && repeat_days == 7)
        days_before_start = std::chrono::weekday(*start).iso_encoding() - 1;
    const std::int64_t period = repeat_days * seconds_a_day;

    struct Change {
        double value = 0;
        int spans = 0;
    };
    std::map<std::int64_t, Change> changes{{0, {}}};
    const auto change = [&](std::int64_t time, double value, int sign) {
        Change& at = changes[std::max<std::int64_t>(time, 0)];
        at.value += sign * value;
        at.spans += sign;
    };
    for (const auto& [from, to, value] : spans) {
        // A span may reach into the next period, or lie before the start.
        for (int turn = period > 0 ? -1 : 0; turn <= (period > 0 ? 1 : 0) && value > 0; ++turn) {
            const std::int64_t shift = turn * period - days_before_start * seconds_a_day;
            change(from + shift, value, 1);
            change(to + shift, value, -1);
        }
    }
    std::vector<Step> steps;
    Change level;
    for (const auto& [time, by] : changes) {
        // Counting the spans keeps a rounding error from passing for a rate.
        level.spans += by.spans;
        level.value = level.spans == 0 ? 0 : std::max(0.0, level.value + by.value);
        if ((period == 0 || time < period) && (steps.empty() || std::abs(steps.back().value - level.value) > 1e-9))
            steps.push_back({time, level.value});
    }
    return steps;
}

Schedule TimeTable::schedule(std::string name, std::optional<std::chrono::sys_days> start) const {
    Schedule schedule{.name = std::move(name), .repeat = repeat_days > 0 ? fmt::format("{} d", repeat_days) : ""};
    for (const auto& [from, value] : steps(start))
        schedule.steps.push_back({time_text(from), fmt::format("{:.5g}", value)});
    return schedule;
}

std::int64_t TimeTable::days() const {
    if (repeat_days > 0 || spans.empty())
        return repeat_days;
    return (std::ranges::max(spans, {}, &Span::to).to + seconds_a_day - 1) / seconds_a_day;
}

} // namespace takt
