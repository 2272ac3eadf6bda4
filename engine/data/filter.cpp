#include "engine/data/filter.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/series.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

/// Works a condition out for all rows at once.
class RowFilter {
public:
    RowFilter(const DataSheet& sheet, const Table& options) : sheet_(sheet), options_(options) {}

    std::vector<bool> holds(const Syntax& condition) const {
        const std::string& operation = condition.word;
        const std::vector<Syntax>& sides = condition.arguments;
        if (condition.form != Syntax::Form::call || sides.empty())
            refuse();
        if (operation == "not" || operation == "and" || operation == "or") {
            std::vector<bool> result = holds(sides.front());
            if (operation == "not")
                result.flip();
            for (std::size_t n = 1; n < sides.size(); ++n) {
                const std::vector<bool> other = holds(sides[n]);
                for (std::size_t row = 0; row < result.size(); ++row)
                    result[row] = operation == "and" ? result[row] && other[row] : result[row] || other[row];
            }
            return result;
        }
        constexpr std::array comparisons{"==", "!=", "<", "<=", ">", ">="};
        if (std::ranges::find(comparisons, operation) == comparisons.end() || sides[0].form != Syntax::Form::name)
            refuse();
        return compare(sheet_.column(sides[0].word), operation, sides[1]);
    }

private:
    [[noreturn]] static void refuse() {
        throw ExpressionError(R"(Compare a column with a value, as in: outcome == "done" and [Work time] > 0.)");
    }

    std::vector<bool> compare(const Column& column, std::string_view operation, const Syntax& other) const {
        std::vector<bool> result(sheet_.rows());
        const bool is_equality = operation == "==" || operation == "!=";
        if (other.form == Syntax::Form::text && is_equality && !parse_stamp(other.word) && !parse_clock(other.word)) {
            const std::string wanted = folded(other.word); // as a spreadsheet's filter takes it
            for (std::size_t row = 0; row < result.size(); ++row)
                result[row] = (folded(column[row]) == wanted) == (operation == "==");
            return result;
        }
        const auto [form, bound] = constant(other, column);
        const Series series = read_series(sheet_, column, form, options_);
        series.require_clean();
        const bool below = operation.starts_with('<') || operation == "!=";
        const bool above = operation.starts_with('>') || operation == "!=";
        const bool equal = operation.ends_with('=') && operation != "!=";
        for (std::size_t row = 0; row < result.size(); ++row) {
            const double value = series.values[row];
            result[row] = std::isnan(value) ? operation == "!=" : value < bound ? below : value > bound ? above : equal;
        }
        return result;
    }

    static std::pair<Series::Form, double> constant(const Syntax& value, const Column& column) {
        if (value.form == Syntax::Form::call && value.word == "-" && value.arguments.size() == 1)
            return {Series::Form::number, -constant(value.arguments[0], column).second};
        if (value.form == Syntax::Form::number) {
            if (!value.unit)
                return {Series::Form::number, value.number};
            if (form_of(column) == Series::Form::clock)
                return {Series::Form::clock, value.number * milliseconds_in(*value.unit)};
            if (column.unit)
                return {Series::Form::number, convert(value.number, *value.unit, *column.unit)};
            throw ExpressionError("Write the number as the column has it, without a unit.");
        }
        if (value.form != Syntax::Form::text)
            refuse();
        if (const auto clock = parse_clock(value.word, column.has_no_hours))
            return {Series::Form::clock, *clock};
        const auto stamp = parse_stamp(value.word);
        if (!stamp || !stamp->order || !stamp->day(*stamp->order))
            throw ExpressionError(excerpt(value.word) + R"( is not a time like "8:30" or "2026-03-14".)");
        return {Series::Form::date, *stamp->day(*stamp->order) * day_ms + stamp->clock_ms - stamp->zone_ms.value_or(0)};
    }

    const DataSheet& sheet_;
    const Table& options_;
};

} // namespace

void filter_rows(DataSheet& sheet, const Table& options) {
    const std::string& condition = options["where"].text;
    if (condition.empty())
        return;
    const std::size_t before = sheet.rows();
    try {
        sheet.keep_rows(RowFilter(sheet, options).holds(parse_expression(condition)));
    } catch (const ExpressionError& error) {
        throw InputError(fmt::format("{}, where {}: {}", sheet.source, condition, error.what()));
    }
    if (sheet.rows() == 0)
        throw InputError(fmt::format("{} has no row where {}.", sheet.source, condition));
    if (sheet.rows() < before)
        sheet.warnings.push_back(fmt::format("{}: the filter {} leaves out {} of {} rows.", sheet.source, condition,
                                             before - sheet.rows(), before));
}

} // namespace takt
