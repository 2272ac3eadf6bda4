#include "engine/plan/shifts.hpp"

#include "engine/data/week.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

/// Spans times days, until the last closed date.
constexpr std::int64_t most_span_days = 2 * limits::million;

/// Days from time zero.
struct ClosedDays {
    std::int64_t first = 0;
    std::int64_t last = 0;
};

std::vector<ClosedDays> closed_days(Compiler& compiler, const Schedule& schedule) {
    const Place place{Place::Part::schedule, schedule.name, "closed"};
    const auto start = compiler.plan.outline.start;
    if (!start && !schedule.closed.empty())
        compiler.error(place, "closed dates need the date on which the run starts, such as 2027-03-01");
    std::vector<ClosedDays> all;
    for (const std::string& text : schedule.closed) {
        try {
            if (const auto [first, last] = parse_date_range(text); start)
                all.push_back({(first - *start).count(), (last - *start).count()});
        } catch (const InputError& fault) {
            compiler.error(place, fault.what());
        }
    }
    return all;
}

} // namespace

SchedulePlan compile_week(Compiler& compiler, const Schedule& schedule) {
    const auto place = [&](const char* key, int span = -1) {
        return Place{Place::Part::schedule, schedule.name, key, "", span};
    };
    if (!schedule.steps.empty() || !schedule.repeat.empty())
        compiler.error(place(schedule.steps.empty() ? "repeat" : "steps"),
                       "a schedule has either a week and its closed dates, or steps that may repeat");
    else if (schedule.week.empty())
        compiler.error(place("week"), "it needs at least one span, such as Mon-Fri 06:00-14:00");
    std::vector<WeekSpan> spans(schedule.week.size());
    std::vector<Formula> values;
    for (int n = 0; n < std::ssize(spans); ++n) {
        try {
            spans[n] = parse_span(schedule.week[n].from);
        } catch (const InputError& fault) {
            compiler.error(place("week", n), fault.what());
        }
        if (schedule.week[n].value.empty())
            compiler.error(place("week", n), "a span needs a value");
        values.push_back(compiler.formula(schedule.week[n].value, place("week", n), {.reach = Reach::run}));
    }

    // The weeks are spelt out up to one that no closed date disturbs, which then repeats.
    const WallClock clock{compiler.model.unit, compiler.plan.outline.start};
    const Tick day = ticks_in_a_day(clock.unit);
    const std::vector<ClosedDays> closed = closed_days(compiler, schedule);
    std::int64_t regular_from = 1;
    for (const ClosedDays& range : closed)
        regular_from = std::max(regular_from, range.last + 3);
    regular_from = std::min(regular_from, to_ticks(latest_time) / day + 1);
    const std::int64_t days = regular_from + 7;
    if (days * std::ssize(spans) > most_span_days) {
        compiler.error(place("week"), fmt::format("its spans times the days to its last closed date make {}; the "
                                                  "limit is {}",
                                                  days * std::ssize(spans), most_span_days));
        return {};
    }
    // From day -1, whose night shift reaches into the run.
    std::vector<bool> is_closed(days + 1);
    for (const auto [first, last] : closed)
        if (last >= -1 && first < days)
            std::fill(is_closed.begin() + std::max<std::int64_t>(first + 1, 0),
                      is_closed.begin() + std::min(last + 1, days) + 1, true);

    SchedulePlan plan;
    for (const auto [at, span] :
         lay_out_spans(spans, clock.first_weekday(), days, [&](std::int64_t n) -> bool { return is_closed[n + 1]; })) {
        plan.changes.push_back({day / 86'400 * at, span < 0 ? Formula{.form = Formula::Form::constant} : values[span]});
        if (plan.repeat == never && at >= regular_from * 86'400) {
            plan.repeat = 7 * day;
            plan.first_repeated = static_cast<Index>(plan.changes.size() - 1);
        }
    }
    const auto is_open = [](const SchedulePlan::Change& change) {
        return !change.value.is_constant() || change.value.value != 0;
    };
    if (const auto first = std::ranges::find_if(plan.changes, is_open);
        first != plan.changes.end() && first->at >= compiler.plan.outline.end)
        compiler.warn(place("week"), fmt::format("it is 0 until {}, and the run has ended by then",
                                                 wall_clock_of(compiler.model, clock.start).text(first->at)));
    return plan;
}

Formula within_shift(Compiler& compiler, const Formula& number, const std::string& shift, const Place& place_of_shift) {
    if (shift.empty() || compiler.index_of(shift, Symbols::Sort::schedule, place_of_shift) == none || !number)
        return number;
    return compiler.formula(on_duty_expression(number.origin->text, shift), number.origin->place,
                            count_rules(Reach::followed));
}

} // namespace takt::inline core
