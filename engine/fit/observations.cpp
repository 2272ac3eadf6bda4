#include "engine/fit/observations.hpp"

#include "engine/data/filter.hpp"
#include "engine/data/series.hpp"
#include "engine/data/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

/// The longest in which this time is at least 1.
TimeUnit readable_unit(double milliseconds) {
    using enum TimeUnit;
    for (const TimeUnit unit : {day, hour, minute, second})
        if (milliseconds >= milliseconds_in(unit))
            return unit;
    return millisecond;
}

} // namespace

Observations observe(DataSheet sheet, std::string_view selection, const Table& options) {
    filter_rows(sheet, options);
    const Series series = read_series(sheet, parse_column_choice(selection, &sheet), options);
    if (series.form == Series::Form::words)
        series.require_clean();
    if (series.form == Series::Form::date)
        throw InputError(sheet.cite(*series.column, 0) +
                         R"( is a date. Fit a gap such as "end - start", or make a schedule of rates.)");

    Observations observed{.values = series.values, .unit = series.unit, .notes = sheet.warnings};
    std::vector<double>& values = observed.values;
    const auto left_out = [&](std::size_t count, std::string_view why) {
        if (count > 0)
            observed.notes.push_back(fmt::format("{} of {} values left out: {}", count, sheet.rows(), why));
    };
    left_out(std::erase_if(values, [](double value) { return std::isnan(value); }) - series.bad_cells, "empty.");
    left_out(series.bad_cells, "unreadable. The first: " + series.complaint);
    std::ranges::sort(values);
    if (const auto negative = std::ranges::lower_bound(values, 0.0) - values.begin(); negative > 0)
        observed.notes.push_back(fmt::format("{} values are negative, which rules out the families that begin at 0. "
                                             "If they are errors, filter them out.",
                                             negative));
    else
        left_out(std::erase(values, 0.0), "zero, which usually marks work that never took place.");

    if (series.unit == TimeUnit::millisecond && !values.empty()) {
        observed.unit = readable_unit(values[values.size() / 2]);
        for (double& value : values)
            value = convert(value, TimeUnit::millisecond, *observed.unit);
    }
    return observed;
}

DataSheet pasted_sheet(std::string_view text) {
    DataSheet sheet{.source = "The pasted text", .separator = '\t', .columns = {Column("values")}};
    for (std::uint32_t line = 1; !text.empty();) {
        std::string_view word = text.substr(0, text.find_first_of(" \t\r\n;"));
        text.remove_prefix(word.size());
        // One comma within a word is a decimal mark.
        const bool commas_part = word.ends_with(',') || std::ranges::count(word, ',') > 1;
        while (!word.empty()) {
            const std::string_view cell = commas_part ? word.substr(0, word.find(',')) : word;
            sheet.columns[0].add(cell);
            sheet.lines.push_back(line);
            word.remove_prefix(std::min(word.size(), cell.size() + 1));
        }
        line += text.starts_with('\n') ? 1 : 0;
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    return sheet;
}

} // namespace takt
