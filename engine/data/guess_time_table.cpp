#include "engine/data/cells.hpp"
#include "engine/data/column_guesser.hpp"
#include "engine/data/guess.hpp"

namespace takt {
namespace {

bool holds_days(const Column& column) {
    return form_of(column) == Series::Form::date || !parse_weekdays(column[0]).empty();
}

/// Whether its first stamps mostly follow each other at one interval.
bool is_evenly_spaced(const Column& column) {
    std::vector<double> gaps;
    double before = 0;
    for (std::size_t row = 0; row < std::min<std::size_t>(column.size(), 100); ++row) {
        const auto stamp = parse_stamp(column[row]);
        const double clock = stamp ? stamp->clock_ms : parse_clock(column[row]).value_or(0);
        if (row > 0)
            gaps.push_back(clock < before ? clock - before + day_ms : clock - before);
        before = clock;
    }
    return gaps.size() >= 2 && 2 * std::ranges::count(gaps, gaps.front()) > std::ssize(gaps);
}

std::string_view meaning_of(const Column& column) {
    if (mentions(column, {"shift", "shifts", "staff", "staffing", "agents", "workers", "operators", "nurses", "doctors",
                          "servers", "employees", "headcount", "fte", "crew", "machines", "on duty"}))
        return "shifts";
    if (mentions(column, {"rate", "rates", "lambda", "per hour", "per hr", "per minute", "per min"}))
        return "rates";
    if (mentions(column, {"count", "counts", "arrivals", "calls", "volume", "patients", "customers", "visits",
                          "visitors", "demand"}))
        return "counts";
    return "";
}

} // namespace

Table guess_time_table(const DataSheet& sheet, const Table& given) {
    using enum Series::Form;
    ColumnGuesser guesser(sheet, given);
    const Column* time = guesser.pick("time", {""}, holds_slots);
    const Column* until = nullptr;
    if (!time || !holds_slots(*time)) {
        time = guesser.pick("time", {"start", "from", "begin", "time", ""}, of_form(clock));
        time = time ? time : guesser.pick("time", {"start", "from", "begin", ""}, of_form(date));
        until = guesser.pick("until", {"end", "to", "until", "finish"}, of_form(clock, date));
    }
    if (!time)
        return given;
    const Column* day = form_of(*time) == date ? nullptr : guesser.pick("date", {"date", "day", ""}, holds_days);
    guesser.name("time", time);
    guesser.name("until", until);
    guesser.name("date", day);

    const bool names_shifts =
        std::ranges::any_of(sheet.columns, [](const Column& column) { return mentions(column, {"shift", "shifts"}); });
    const auto is_weekday = [](const Column& column) { return parse_weekday(column.header).has_value(); };
    const bool has_weekdays = std::ranges::count_if(sheet.columns, is_weekday) > 1;
    const Column* value = has_weekdays ? nullptr : guesser.pick("value", {""}, [](const Column& column) {
        return form_of(column) == number && !meaning_of(column).empty() && !column.is_called("shift");
    });
    // Under slots or shifts, the only number needs no telling header.
    const bool has_one_number = std::ranges::count_if(sheet.columns, of_form(number)) == 1 && sheet.columns.size() <= 4;
    if (!value && has_one_number && (holds_slots(*time) || (until && names_shifts)))
        value = guesser.pick("value", {""}, [](const Column& column) {
            return form_of(column) == number && !mentions(column, {"id", "no"});
        });
    guesser.name("value", value);

    std::string_view meaning = value ? meaning_of(*value) : "";
    if (meaning.empty() || (meaning == "counts" && names_shifts && mentions(*value, {"count"})))
        meaning = names_shifts ? "shifts" : "counts";
    if ((value || has_weekdays) && (holds_slots(*time) || until || is_evenly_spaced(*time)))
        guesser.columns.set("table", std::string(meaning));
    return guesser.result();
}

} // namespace takt
