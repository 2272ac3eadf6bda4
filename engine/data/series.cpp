#include "engine/data/series.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

using Form = Series::Form;
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
/// The answers to `dates`: first those of DateOrder, then what plain numbers may count.
constexpr std::array<std::string_view, 6> date_styles{"day first",   "month first", "year first",
                                                      "spreadsheet", "unix",        "none"};

std::string question(const std::string& cell, std::string_view key, const std::vector<Ambiguity::Answer>& answers) {
    std::string choices;
    for (const auto& [value, meaning] : answers)
        choices += fmt::format("{}\"{}\" ({})", choices.empty() ? "" : " or ", value, meaning);
    return fmt::format("{} is ambiguous. Set the option \"{}\" to {}.", cell, key, choices);
}

template <std::size_t size>
std::string_view checked_option(const Table& options, std::string_view key,
                                const std::array<std::string_view, size>& known) {
    const std::string& value = options[key].text;
    if (!value.empty() && std::ranges::find(known, value) == known.end())
        throw InputError(fmt::format(R"(The option "{}" cannot be {}. It is one of "{}".)", key, excerpt(value),
                                     fmt::join(known, "\", \"")));
    return value;
}

void complain(Series& series, const DataSheet& sheet, std::size_t row, std::string_view cause) {
    if (series.bad_cells++ == 0)
        series.complaint = fmt::format("{} {}.", sheet.cite(*series.column, row), cause);
}

template <class Parse>
void parse_cells(Series& series, const DataSheet& sheet, std::string_view cause, Parse parse) {
    series.values.assign(sheet.rows(), no_value);
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        if ((*series.column)[row].empty())
            continue;
        if (const std::optional<double> value = parse(row))
            series.values[row] = *value;
        else
            complain(series, sheet, row, cause);
    }
}

/// What the cells of a column say of the decimal mark.
struct MarkEvidence {
    /// 0 if no cell settles it.
    char mark = 0;
    /// A row such as `1,234`, which both marks read.
    std::optional<std::size_t> doubt;
};

MarkEvidence weigh_marks(const Column& column) {
    MarkEvidence evidence;
    for (std::size_t row = 0; row < column.size() && !evidence.mark; ++row) {
        if (std::ranges::none_of(column[row], [](char letter) { return letter == '.' || letter == ','; }))
            continue;
        const bool point = parse_number(column[row], '.').has_value();
        if (point != parse_number(column[row], ',').has_value())
            evidence.mark = point ? '.' : ',';
        else if (point && !evidence.doubt)
            evidence.doubt = row;
    }
    return evidence;
}

char decimal_mark(const DataSheet& sheet, const Column& column, const Table& options) {
    if (const auto chosen = checked_option<2>(options, "decimal", {"point", "comma"}); !chosen.empty())
        return chosen == "point" ? '.' : ',';
    const MarkEvidence own = weigh_marks(column);
    if (own.mark || !own.doubt)
        return own.mark ? own.mark : '.';
    const std::string_view cell = column[*own.doubt];
    const char written = !cell.contains(',') ? '.' : ',';
    // A lone column has no separator to go by.
    const char usual = sheet.separator == ';' && sheet.columns.size() > 1 ? ',' : '.';
    // Other columns alone never make a number a thousand times larger.
    if (written == (sheet.decimal_mark ? sheet.decimal_mark : usual))
        return written;
    if (sheet.decimal_mark == usual)
        return usual;
    throw Ambiguity(
        sheet.cite(column, *own.doubt), "decimal",
        {{"point", fmt::to_string(*parse_number(cell, '.'))}, {"comma", fmt::to_string(*parse_number(cell, ','))}});
}

std::string day_in_words(double day) {
    const std::tm date = fmt::gmtime(static_cast<std::time_t>(day * 86'400));
    return fmt::format("{} {:%B %Y}", date.tm_mday, date);
}

/// Drops the orders under which some cell is no date, until one is left.
DateOrder date_order(const DataSheet& sheet, const Column& column, const Table& options) {
    using enum DateOrder;
    const auto chosen = std::ranges::find(date_styles, checked_option(options, "dates", date_styles));
    if (chosen - date_styles.begin() <= static_cast<int>(year_first))
        return static_cast<DateOrder>(chosen - date_styles.begin());
    std::vector orders{day_first, month_first, year_first};
    std::vector<std::pair<std::size_t, Stamp>> doubtful;
    for (std::size_t row = 0; row < sheet.rows() && orders.size() > 1; ++row) {
        if (column[row].find_first_not_of("0123456789") == 4)
            continue; // It begins with its year.
        const auto stamp = parse_stamp(column[row]);
        const auto misfit = [&](DateOrder order) { return !stamp->day(order); };
        if (!stamp || stamp->order || std::ranges::all_of(orders, misfit))
            continue;
        std::erase_if(orders, misfit);
        if (doubtful.empty() || (doubtful.size() == 1 && stamp->parts[0] != stamp->parts[1]))
            doubtful.emplace_back(row, *stamp);
    }
    if (doubtful.empty())
        return orders.front();
    const auto& [row, stamp] = doubtful.back();
    // Nobody writes the month first with points, or a short year first with slashes, unless nothing else fits.
    if (stamp.separator == '.' || (stamp.separator == '/' && orders.size() > 1 && orders.back() == year_first))
        orders.resize(stamp.separator == '.' ? 1 : orders.size() - 1);
    if (orders.size() == 1)
        return orders.front();
    std::vector<Ambiguity::Answer> answers;
    answers.reserve(orders.size());
    for (const DateOrder order : orders)
        answers.push_back({std::string(date_styles[static_cast<std::size_t>(order)]), day_in_words(*stamp.day(order))});
    throw Ambiguity(sheet.cite(column, row), "dates", answers);
}

void parse_dates(Series& series, const DataSheet& sheet, const Table& options) {
    const DateOrder order = date_order(sheet, *series.column, options);
    std::ptrdiff_t votes_for_slots = 0;
    parse_cells(series, sheet, "is not a date like the others", [&](std::size_t row) -> std::optional<double> {
        const auto stamp = parse_stamp((*series.column)[row]);
        const auto day = stamp ? stamp->day(order) : std::nullopt;
        if (!day)
            return std::nullopt;
        votes_for_slots += stamp->zone_ms && !stamp->may_be_slot ? -1 : 1;
        if (stamp->zone_ms) {
            series.zones_ms.resize(sheet.rows());
            series.zones_ms[row] = static_cast<float>(*stamp->zone_ms);
        }
        return *day * day_ms + stamp->clock_ms - stamp->zone_ms.value_or(0);
    });
    if (votes_for_slots >= 0)
        series.drop_zones();
}

void parse_clocks(Series& series, const DataSheet& sheet) {
    const Column& column = *series.column;
    bool no_hours = column.has_no_hours;
    for (std::size_t row = 0; row < column.size() && !no_hours; ++row)
        no_hours = column[row].find_first_of(".,") != std::string_view::npos &&
                   std::ranges::count(column[row], ':') == 1 && parse_clock(column[row]) &&
                   !parse_time_of_day(column[row]);
    parse_cells(series, sheet, "is not a clock time like the others",
                [&](std::size_t row) { return parse_clock(column[row], no_hours); });
}

/// A spreadsheet that has lost its formats counts days from 1899, and a server's log seconds from 1970.
/// Unless the column `is_moments`, the option counts only where the numbers look like dates.
void read_counted_dates(Series& series, const DataSheet& sheet, const Table& options, bool is_moments = true) {
    constexpr double spreadsheet_1970 = 25'569;
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    std::size_t first = 0;
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        first = series.values[row] < least ? row : first;
        least = std::fmin(least, series.values[row]);
        most = std::fmax(most, series.values[row]);
    }
    const std::string_view style = checked_option(options, "dates", date_styles);
    const double second = series.unit == TimeUnit::millisecond ? 1000 : 1;
    const bool like_days =
        series.unit.value_or(TimeUnit::day) == TimeUnit::day && least > 33'000 && most < 60'000 && most - least < 3'700;
    const bool like_seconds = series.unit <= TimeUnit::second && least > 6e8 * second && most < 4e9 * second;
    const bool is_told = style == "spreadsheet" || style == "unix";
    const bool may_be_dates = like_days || like_seconds || (is_told && is_moments && !series.unit);
    if (style == "none" || least > most || !may_be_dates)
        return;
    if (!is_told) {
        throw Ambiguity(sheet.cite(*series.column, first), "dates",
                        {{like_days ? "spreadsheet" : "unix",
                          day_in_words(like_days ? least - spreadsheet_1970 : least / second / 86'400)},
                         {"none", "a time in the model's unit"}});
    }
    // The days of a spreadsheet are seldom written finely enough for less than a second.
    const auto moment = [&](double count) {
        return style == "unix" ? count * 1000 / second : std::round((count - spreadsheet_1970) * 86'400) * 1000;
    };
    std::ranges::transform(series.values, series.values.begin(), moment);
    series.form = Form::date;
    series.unit = TimeUnit::millisecond;
}

/// Times such as `8.42`, unless all could be decimal hours.
bool holds_pointed_clocks(const Column& column) {
    bool beyond_quarters = false;
    for (std::size_t row = 0; row < column.size(); ++row) {
        const std::string_view cell = column[row];
        if (!cell.empty() && (!cell.contains('.') || !parse_time_of_day(cell)))
            return false;
        beyond_quarters = beyond_quarters ||
                          !(cell.empty() || cell.ends_with(".00") || cell.ends_with(".25") || cell.ends_with(".50"));
    }
    return beyond_quarters && !column.unit;
}

Series gap(const DataSheet& sheet, Series end, Series start) {
    if (end.form == Form::words || start.form == Form::words)
        throw InputError((end.form == Form::words ? end : start).complaint);
    if (end.form != start.form)
        throw InputError(fmt::format("{}: {} and {} must both be dates, both clock times or both numbers.",
                                     sheet.source, excerpt(end.column->header), excerpt(start.column->header)));
    if (end.zones_ms.empty() != start.zones_ms.empty()) {
        end.drop_zones();
        start.drop_zones();
    }
    if (end.bad_cells == 0)
        end.complaint = start.complaint;
    end.bad_cells += start.bad_cells;
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        double& value = end.values[row];
        value -= end.unit ? start.in(*end.unit, row) : start.values[row];
        if (end.form == Form::clock && value < -day_ms / 2)
            value += day_ms; // It went past midnight.
        if (value < 0) {
            complain(end, sheet, row, "is before " + excerpt((*start.column)[row]));
            value = no_value;
        }
    }
    end.form = Form::number;
    return end;
}

} // namespace

Ambiguity::Ambiguity(const std::string& cell, std::string key, std::vector<Answer> answers)
    : InputError(question(cell, key, answers)), cell(cell), key(std::move(key)), answers(std::move(answers)) {}

ColumnChoice parse_column_choice(std::string_view text, const DataSheet* sheet) {
    ColumnChoice selection{trimmed(text)};
    const auto known = [&](std::string_view header) { return sheet && sheet->find(header); };
    if (const auto at = selection.header.rfind(" in "); at != text.npos && !known(selection.header)) {
        selection.unit = parse_unit(selection.header.substr(at + 4));
        if (selection.unit)
            selection.header = selection.header.substr(0, at);
    }
    const std::string_view both = selection.header;
    for (auto at = both.find(" - "); at != text.npos && !known(selection.header); at = both.find(" - ", at + 1)) {
        selection.header = both.substr(0, at);
        selection.subtracted = both.substr(at + 3);
    }
    return selection;
}

void Series::drop_zones() {
    for (std::size_t row = 0; row < zones_ms.size(); ++row)
        values[row] += zones_ms[row];
    zones_ms.clear();
}

std::optional<Moment> Series::earliest() const {
    std::optional<Moment> first;
    for (std::size_t row = 0; form == Form::date && row < values.size(); ++row)
        if (!std::isnan(values[row]) && (!first || values[row] < first->ms))
            first = {values[row], zones_ms.empty() ? std::nullopt : std::optional<double>(zones_ms[row])};
    return first;
}

void Series::require_clean() const {
    if (!complaint.empty())
        throw InputError(complaint);
}

Form form_of(const Column& column) {
    std::array<int, 4> votes{};
    for (std::size_t row = 0, seen = 0; row < column.size() && seen < 100; ++row) {
        const std::string_view cell = column[row];
        if (cell.empty())
            continue;
        const Form form = parse_number(cell, '.') || parse_number(cell, ',') ? Form::number
                          : parse_clock(cell)                                ? Form::clock
                          : parse_stamp(cell)                                ? Form::date
                                                                             : Form::words;
        ++votes[static_cast<std::size_t>(form)];
        ++seen;
    }
    return static_cast<Form>(std::ranges::max_element(votes) - votes.begin());
}

bool holds_slots(const Column& column) {
    int votes = 0;
    for (std::size_t row = 0; row < std::min<std::size_t>(column.size(), 100); ++row)
        votes += column[row].empty() ? 0 : parse_slot(column[row]) ? 1 : -1;
    return votes > 0;
}

bool holds_times_of_day(const Column& column) {
    return form_of(column) == Form::clock || holds_slots(column) || holds_pointed_clocks(column);
}

Series read_series(const DataSheet& sheet, const Column& column, Form form, const Table& options) {
    Series series{.form = form, .column = &column, .unit = form == Form::number ? column.unit : TimeUnit::millisecond};
    switch (form) {
    case Form::number: {
        const char mark = decimal_mark(sheet, column, options);
        parse_cells(series, sheet, mark == ',' ? "is not a number with a decimal comma" : "is not a number",
                    [&](std::size_t row) { return parse_number(column[row], mark); });
        break;
    }
    case Form::clock: parse_clocks(series, sheet); break;
    case Form::date: parse_dates(series, sheet, options); break;
    case Form::words:
        for (std::size_t row = 0; row < sheet.rows() && series.bad_cells == 0; ++row)
            if (!column[row].empty() && !parse_number(column[row], '.'))
                complain(series, sheet, row, "is not a number, a clock time or a date");
    }
    return series;
}

Series read_series(const DataSheet& sheet, const ColumnChoice& selection, const Table& options) {
    const auto read = [&](std::string_view header) {
        const Column& column = sheet.column(header);
        Series series = read_series(sheet, column, form_of(column), options);
        if (series.form == Form::number && selection.unit)
            series.unit = selection.unit;
        if (series.form == Form::number && !selection.subtracted.empty())
            read_counted_dates(series, sheet, options, false);
        return series;
    };
    if (selection.subtracted.empty())
        return read(selection.header);
    return gap(sheet, read(selection.header), read(selection.subtracted));
}

Series read_moments(const DataSheet& sheet, std::string_view selection, const Column* date, const Table& options) {
    const ColumnChoice chosen = parse_column_choice(selection, &sheet);
    const Column& column = sheet.column(chosen.header);
    const bool is_bare = chosen.subtracted.empty() && !chosen.unit;
    Series moments{.form = Form::clock, .column = &column, .unit = TimeUnit::millisecond};
    if (is_bare && holds_slots(column))
        parse_cells(moments, sheet, "is not a slot like the others", [&](std::size_t row) {
            const auto slot = parse_slot(column[row]);
            return slot ? std::optional(slot->from) : std::nullopt;
        });
    else if (is_bare && date && holds_pointed_clocks(column))
        parse_cells(moments, sheet, "is not a time", [&](std::size_t row) { return parse_time_of_day(column[row]); });
    else
        moments = read_series(sheet, chosen, options);
    if (moments.form == Form::words)
        return moments;
    if (moments.form == Form::number && !chosen.unit && !date)
        read_counted_dates(moments, sheet, options);
    if (!date)
        return moments;
    if (moments.form == Form::date || !moments.unit)
        throw InputError(fmt::format("{}: beside a column of dates, {} must hold clock times or have a unit.",
                                     sheet.source, excerpt(moments.column->header)));
    Series days = read_series(sheet, *date, Form::date, options);
    if (days.bad_cells > 0 && form_of(*date) == Form::number) {
        Series counted = read_series(sheet, *date, Form::number, options);
        read_counted_dates(counted, sheet, options);
        if (counted.form == Form::date)
            days = std::move(counted);
    }
    if (moments.bad_cells > 0)
        days.complaint = moments.complaint;
    days.bad_cells += moments.bad_cells;
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        if (std::isnan(days.values[row]) && !std::isnan(moments.values[row]))
            complain(days, sheet, row, "is not a date");
        days.values[row] += moments.in(TimeUnit::millisecond, row);
    }
    days.column = moments.column;
    return days;
}

} // namespace takt
