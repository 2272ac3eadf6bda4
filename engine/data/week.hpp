#pragma once

#include "engine/model/wall_clock.hpp"

#include <bitset>
#include <functional>
#include <span>

// The working week: spans such as `Mon-Fri 06:00-22:00`, and the dates on which none begins.
namespace takt {

/// From Monday.
using Weekdays = std::bitset<7>;

struct WeekSpan {
    /// Those on which it begins.
    Weekdays days;
    /// In seconds from the midnight of such a day. It may end in the next.
    int from = 0;
    int to = 86'400;

    bool operator==(const WeekSpan&) const = default;
};

/// Without days it is on every day, and without times the whole day. Throws InputError.
WeekSpan parse_span(std::string_view text);
std::string span_text(const WeekSpan& span);

/// Both days are part of it.
struct DateRange {
    std::chrono::sys_days first;
    std::chrono::sys_days last;
};

/// `2027-04-02` or `2027-08-02..2027-08-15`. Throws InputError.
DateRange parse_date_range(std::string_view text);

/// The times that `Fri 14:00`, `Mon-Fri 6:00` or `6:00` names, ascending from Monday 00:00. Throws InputError.
std::vector<Tick> times_of_week(std::string_view text, TimeUnit unit);

/// From this second on, that span holds; -1 is none.
struct SpanChange {
    std::int64_t at = 0;
    int span = -1;

    bool operator==(const SpanChange&) const = default;
};

/// Which span holds when, over so many days from a midnight. A later one overrides an earlier, and none begins on a
/// day that `is_closed`, which is also asked of day -1. The first change is at 0.
std::vector<SpanChange> lay_out_spans(std::span<const WeekSpan> spans, int first_weekday, std::int64_t days,
                                      const std::function<bool(std::int64_t)>& is_closed = {});

} // namespace takt
