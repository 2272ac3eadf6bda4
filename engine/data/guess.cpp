#include "engine/data/guess.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/cells.hpp"
#include "engine/data/column_guesser.hpp"
#include "engine/data/log_rows.hpp"

#include <unordered_map>

namespace takt {
namespace {

bool holds_only_days(const Column& column) {
    for (std::size_t row = 0; row < std::min<std::size_t>(column.size(), 100); ++row)
        if (const auto stamp = parse_stamp(column[row]); !column[row].empty() && (!stamp || stamp->clock_ms > 0))
            return false;
    return true;
}

bool names_a_start(const Column& column) {
    return mentions(column, {"start", "started", "begin"});
}

/// `Service time`, but not `Service start`.
bool holds_durations(const Column& column) {
    using enum Series::Form;
    return mentions(column, {"duration", "processing", "process", "work", "service", "talk", "handle", "handling",
                             "wait", "waiting", "stay", "length", "cycle", "elapsed"}) &&
           !names_a_start(column) && !mentions(column, {"arrival", "entry", "end", "exit", "finish", "complete"}) &&
           of_form(number, clock)(column);
}

/// Process mining tools export what belongs to a whole case under such headers.
bool is_of_the_case(const Column& column) {
    return column.header.starts_with("case:") || column.header.starts_with("(case)");
}

/// Machines may be numbered, but a number under `Step duration` or `Event id` is none.
bool holds_activities(const Column& column) {
    using enum Series::Form;
    const bool may_be_numbered = !column.unit && !mentions(column, {"time", "duration", "event"});
    return !is_of_the_case(column) && (form_of(column) == words || (form_of(column) == number && may_be_numbered));
}

/// How the stamps of each order's rows relate.
enum class Stamps { one_row_each, alike, differ };

Stamps stamps_within(const Column& order, const Column& time) {
    std::unordered_map<std::string_view, std::string_view> first;
    for (std::size_t row = 0; row < order.size(); ++row)
        if (const auto [known, fresh] = first.emplace(order[row], time[row]);
            !time[row].empty() && known->second != time[row])
            return Stamps::differ;
    return first.size() == order.size() ? Stamps::one_row_each : Stamps::alike;
}

const Column* pick_time(ColumnGuesser& guesser, bool routed, const Column* day) {
    using enum Series::Form;
    const auto may_be = [](auto... forms) {
        return [=](const Column& column) {
            return (of_form(forms...)(column) || holds_slots(column)) && !holds_durations(column) &&
                   !is_of_the_case(column);
        };
    };
    const Column* time = guesser.pick("time", {"time"}, [](const Column& column) { return column.is_called("time"); });
    // In a log of steps the start matters. In a log of visits it comes after the wait.
    if (!time && !routed)
        time = guesser.pick("time", {"arrival", "arrived", "entry"}, may_be(date, clock));
    if (!time)
        time =
            guesser.pick("time", {"start", "started", "begin", "arrival", "arrived", "entry", "timestamp", "time", ""},
                         may_be(date, clock));
    if (!time)
        time = guesser.pick("time", {"start", "begin", "arrival", "arrived", "release", "timestamp"}, may_be(number));
    if (!time && day)
        time = guesser.pick(
            "time", {""}, [](const Column& column) { return holds_times_of_day(column) && !holds_durations(column); });
    if (!time && day)
        return day;
    return time || routed ? time : guesser.pick("time", {"time", ""}, may_be(number));
}

/// How long the steps of an order take, and whether the file is a log of when they were done.
void guess_steps(ColumnGuesser& guesser, const Column* order, const Column* time) {
    using enum Series::Form;
    const Column* duration =
        guesser.pick("duration", {"duration", "processing", "work", "process", "service", "cycle"},
                     [](const Column& column) { return holds_durations(column) && !is_of_the_case(column); });
    if (!duration)
        duration = guesser.pick("duration", {""}, [](const Column& column) {
            return column.unit && !column.may_be_labels && of_form(number)(column) && mentions(column, {"time", "run"});
        });
    guesser.name("duration", duration);
    if (!time)
        return;
    // The stamps are better evidence than a duration, whose unit may be unknown.
    const Column* end = duration && !names_a_start(*time)
                            ? nullptr
                            : guesser.pick("end",
                                           {"time:timestamp", "end", "ended", "complete", "completed", "completion",
                                            "finish", "finished", "stop", "timestamp"},
                                           [&](const Column& column) {
                                               return form_of(column) == form_of(*time) && !is_of_the_case(column) &&
                                                      !mentions(column, {"qty", "quantity"}) &&
                                                      (names_a_start(*time) || !mentions(column, {"timestamp"}) ||
                                                       mentions(column, {"end", "complete"}));
                                           });
    const Stamps stamps = order ? stamps_within(*order, *time) : Stamps::differ;
    if (end) {
        guesser.columns.set("duration", end->header + " - " + time->header);
    } else if (!duration && stamps != Stamps::alike) {
        const Column* lifecycle = guesser.pick("lifecycle", {"lifecycle", "transition"}, of_form(words));
        if (!lifecycle)
            lifecycle = guesser.pick("lifecycle", {"event", "status", "state", "type", "action"}, holds_lifecycle);
        guesser.name("lifecycle", lifecycle);
        // Plain numbers under "time" are as likely to be durations, and any further column of stamps may be the ends.
        const bool has_stamps = form_of(*time) != number || mentions(*time, {"timestamp"});
        const auto may_be_ends = [&](const Column& column) {
            return form_of(column) != number && form_of(column) == form_of(*time) && !holds_only_days(column) &&
                   !is_of_the_case(column);
        };
        if (lifecycle || (stamps == Stamps::differ && has_stamps && !guesser.pick("end", {""}, may_be_ends)))
            guesser.columns.set("duration", std::string(from_stamps));
    }
    const bool is_log = guesser.result()["duration"].text.ends_with(" - " + time->header) || stamps == Stamps::differ ||
                        (stamps == Stamps::one_row_each && names_a_start(*time));
    if (!is_log || !guesser.result().contains("duration"))
        return;
    guesser.columns.set("gaps", std::string(usual_gap_delay));
    guesser.name("resource", guesser.pick("resource",
                                          {"resource", "org:resource", "worker", "operator", "employee", "performer",
                                           "agent", "user"},
                                          holds_activities));
}

} // namespace

Table guess_columns(const DataSheet& sheet, const Table& given, bool routes_expected) {
    using enum Series::Form;
    ColumnGuesser guesser(sheet, given);
    const Column* order = guesser.pick("order",
                                       {"case:concept:name", "case id", "caseid", "order", "case", "job", "lot",
                                        "trace", "patient", "ticket", "incident", "entity"},
                                       of_form(number, words));
    const Column* at = guesser.pick("at",
                                    {"at", "activity", "concept:name", "machine", "station", "workstation",
                                     "work centre", "work center", "operation", "step", "task", "block", "event"},
                                    holds_activities);
    const bool routed = (order && at) || routes_expected;
    const Column* day = guesser.pick("date", {"date", "day"}, [](const Column& column) {
        return holds_only_days(column) && !is_of_the_case(column);
    });
    const Column* time = pick_time(guesser, routed, day);
    guesser.columns.set("time", time ? time->header : std::string(no_column));
    if (time && time != day && holds_times_of_day(*time))
        guesser.name("date", day);
    if (routed) {
        guesser.name("order", order);
        guesser.name("at", at);
        guess_steps(guesser, order, time);
    }
    for (const std::string_view role : {"type", "priority"})
        guesser.name(role, guesser.pick(role, {role}, [&](const Column& column) { return column.is_called(role); }));
    if (const Column* priority = sheet.find("priority"); priority && form_of(*priority) != number)
        guesser.columns.set("priority", std::string(no_column));
    // In a list of orders, a count is more likely the size of each.
    if (const Column* count = sheet.find("count"); count && (routed || form_of(*count) != number))
        guesser.columns.set("count", std::string(no_column));
    return guesser.result();
}

} // namespace takt
