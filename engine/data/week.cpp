#include "engine/data/week.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace takt {
namespace {

constexpr int day_seconds = 86'400;

/// The days that the text begins with, and the times that follow them.
std::pair<Weekdays, std::string_view> split_off_days(std::string_view text) {
    const std::size_t digit = std::min(text.find_first_of("0123456789"), text.size());
    const std::string_view words = trimmed(text.substr(0, digit));
    Weekdays days;
    for (const int day : parse_weekdays(words))
        days.set(day);
    if (days.none() && !words.empty())
        throw InputError(excerpt(words) + " does not name days as Mon, Mon-Fri or Sat,Sun do");
    return {days.none() ? days.set() : days, trimmed(text.substr(digit))};
}

int whole_seconds(double ms) {
    return static_cast<int>(std::lround(ms / 1000));
}

std::string days_text(Weekdays days) {
    std::vector<std::string> runs;
    for (std::size_t first = 0; first < days.size(); ++first) {
        if (!days[first])
            continue;
        std::size_t last = first;
        while (last + 1 < days.size() && days[last + 1])
            ++last;
        runs.emplace_back(weekday_names[first]);
        if (last > first + 1)
            runs.back() += fmt::format("-{}", weekday_names[first = last]);
    }
    return fmt::to_string(fmt::join(runs, ","));
}

} // namespace

WeekSpan parse_span(std::string_view text) {
    const auto [days, times] = split_off_days(text);
    if (times.empty() && !trimmed(text).empty())
        return {days};
    const auto slot = parse_slot(times);
    if (!slot)
        throw InputError(excerpt(text) + " is not a span like Mon-Fri 06:00-14:00");
    return {days, whole_seconds(slot->from), whole_seconds(slot->to)};
}

std::string span_text(const WeekSpan& span) {
    const auto clock = [](int seconds) {
        return WallClock{TimeUnit::second}.time_of_day_text(to_ticks(seconds), true);
    };
    return fmt::format("{} {}-{}", days_text(span.days), clock(span.from),
                       span.to == day_seconds ? "24:00" : clock(span.to));
}

DateRange parse_date_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = parse_date(text.substr(0, dots));
    const auto last = dots == std::string_view::npos ? first : parse_date(text.substr(dots + 2));
    if (!first || !last)
        throw InputError(excerpt(text) + " is not a date like 2027-04-02, nor a range like 2027-08-02..2027-08-15");
    if (*last < *first)
        throw InputError(excerpt(text) + " ends before it begins");
    return {*first, *last};
}

std::vector<Tick> times_of_week(std::string_view text, TimeUnit unit) {
    const auto [days, time] = split_off_days(text);
    const auto ms = parse_time_of_day(time);
    if (!ms || *ms >= day_ms)
        throw InputError(excerpt(text) + " is not a time of the week like Fri 14:00 or Mon-Fri 06:00");
    std::vector<Tick> times;
    for (int day = 0; day < 7; ++day)
        if (days[day])
            times.push_back(day * ticks_in_a_day(unit) + ticks_in_a_day(unit) / day_seconds * whole_seconds(*ms));
    return times;
}

std::vector<SpanChange> lay_out_spans(std::span<const WeekSpan> spans, int first_weekday, std::int64_t days,
                                      const std::function<bool(std::int64_t)>& is_closed) {
    std::map<std::int64_t, int> painted{{0, -1}};
    for (int n = 0; n < std::ssize(spans); ++n) {
        for (std::int64_t day = -1; day < days; ++day) {
            const std::int64_t from = std::max<std::int64_t>(day * day_seconds + spans[n].from, 0);
            const std::int64_t to = day * day_seconds + spans[n].to;
            if (!spans[n].days[(first_weekday + day + 7) % 7] || to <= from || (is_closed && is_closed(day)))
                continue;
            const auto later = painted.upper_bound(to);
            const int afterwards = std::prev(later)->second;
            painted.erase(painted.lower_bound(from), later);
            painted.insert({{from, n}, {to, afterwards}});
        }
    }
    std::vector<SpanChange> changes;
    for (const auto [at, span] : painted)
        if (at < days * day_seconds && (changes.empty() || changes.back().span != span))
            changes.push_back({at, span});
    return changes;
}

} // namespace takt
