#include "engine/data/table_contents.hpp"

#include "engine/data/series.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/functions.hpp"
#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace takt {
namespace {

constexpr std::string_view empty_text_cell = R"("")";

DataSheet own_sheet(const DataTable& table) {
    DataSheet sheet{.source = "table " + excerpt(table.name), .sheet_names = {table.name}, .decimal_mark = '.'};
    if (table.columns.empty())
        throw InputError("it needs columns, or a file");
    for (const std::string& header : table.columns)
        sheet.columns.emplace_back(trimmed(header));
    const auto is_filled = [](const std::string& cell) { return !trimmed(cell).empty(); };
    for (const auto& [number, row] : std::views::enumerate(table.rows)) {
        if (row.size() > table.columns.size())
            throw InputError(fmt::format("row {} has {} cells, but there are {} columns", number + 1, row.size(),
                                         table.columns.size()));
        if (std::ranges::none_of(row, is_filled))
            continue;
        for (std::size_t n = 0; n < sheet.columns.size(); ++n)
            sheet.columns[n].add(n < row.size() ? trimmed(row[n]) : "");
        sheet.lines.push_back(static_cast<std::uint32_t>(number + 1));
    }
    return sheet;
}

bool heads_a_row_too(const DataSheet& sheet, const Column& column) {
    const std::string header = folded(column.header);
    return std::ranges::any_of(std::views::iota(0uz, sheet.rows()),
                               [&](std::size_t row) { return folded(sheet.columns[0][row]) == header; });
}

/// As on the diagonal of a matrix.
bool is_blank_number(std::string_view cell) {
    return cell.empty() || cell == "-" || cell == "–" || cell == "—";
}

bool is_made_of_numbers(const Syntax& syntax, const Table& parameters) {
    switch (syntax.form) {
    case Syntax::Form::number: return true;
    case Syntax::Form::text: return false;
    case Syntax::Form::name:
        return syntax.member.empty() && syntax.type.empty() &&
               (syntax.word == "never" || parameters.contains(syntax.word));
    case Syntax::Form::call: break;
    }
    const Function* function = find_function(syntax.word, syntax.arguments.size());
    const auto is_number = [&](const Syntax& argument) { return is_made_of_numbers(argument, parameters); };
    return function && function->op != Op::over_members &&
           (function->op == Op::sample || std::ranges::all_of(syntax.arguments, is_number));
}

bool spells_a_unit(const Syntax& syntax) {
    return syntax.unit || std::ranges::any_of(syntax.arguments, spells_a_unit);
}

std::optional<Syntax> syntax_if_any(std::string_view source) {
    try {
        return parse_expression(source);
    } catch (const ExpressionError&) {
        return std::nullopt;
    }
}

} // namespace

const DataTable* find_table(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.tables, name, &DataTable::name);
    return found == model.tables.end() ? nullptr : &*found;
}

DataTable* find_table(Model& model, std::string_view name) {
    return const_cast<DataTable*>(find_table(std::as_const(model), name));
}

bool is_range_or_date(std::string_view cell) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    // A unit may follow a range.
    const std::string_view numbers = cell.substr(0, cell.find_last_of("0123456789") + 1);
    const auto only = [&](std::string_view signs) {
        return std::ranges::all_of(numbers, [&](char letter) { return is_digit(letter) || signs.contains(letter); });
    };
    return !numbers.empty() && is_digit(numbers[0]) &&
           ((numbers.contains('-') && only("-., ")) || (numbers.contains('/') && numbers == cell && only("/-.,")));
}

TableContents::TableContents(const Model& model, const DataTable& table)
    : model_(&model), table_(&table),
      sheet_(table.file.empty() ? std::make_shared<const DataSheet>(own_sheet(table))
                                : load_table_sheet(model.folder / table.file, table.options)) {
    const std::vector<Column>& columns = sheet_->columns;
    if (sheet_->rows() * columns.size() > most_table_cells)
        throw InputError(fmt::format("{} has more than the limit of {} cells.", sheet_->source, most_table_cells));
    is_matrix_ = columns.size() > 1 && heads_a_row_too(*sheet_, columns[1]);
}

Place TableContents::place_of(std::size_t row, const Column& column) const {
    const std::string line = sheet_->line_name(sheet_->lines[row]);
    const bool is_own = table_->file.empty();
    return {Place::Part::table, table_->name, is_own ? line : fmt::format("{}, {}", sheet_->source, line),
            column.header, static_cast<int>(is_own ? sheet_->lines[row] - 1 : row)};
}

std::optional<TimeUnit> TableContents::unit_of(const Column& column) const {
    const Column& telling = is_matrix_ ? sheet_->columns[0] : column;
    return telling.may_be_labels ? std::nullopt : telling.unit;
}

ColumnValues::ColumnValues(const TableContents& contents, const Column& column) : contents_(contents), column_(column) {
    const DataSheet& sheet = contents.sheet();
    const Model& model = contents.model();
    const auto form = form_of(column) == Series::Form::clock ? Series::Form::clock : Series::Form::number;
    Series series = read_series(sheet, column, form, contents.table().options);
    if (form == Series::Form::number)
        series.unit = contents.unit_of(column);
    for (std::size_t row = 0; row < sheet.rows(); ++row)
        numbers_.push_back(series.in(model.unit, row));
    for (std::size_t row = 0; row < sheet.rows() && not_numbers_.empty(); ++row) {
        if (number(row) || is_blank_number(column[row]) || column[row] == empty_text_cell)
            continue;
        const auto syntax = is_range_or_date(column[row]) ? std::nullopt : syntax_if_any(expression(row));
        if (!syntax || !is_made_of_numbers(*syntax, model.parameters))
            not_numbers_ = sheet.cite(column, row) + " is not a number";
    }
}

std::optional<std::string_view> ColumnValues::text(std::size_t row) const {
    const std::string_view cell = column_[row];
    if (cell == empty_text_cell)
        return "";
    return cell.empty() || not_numbers_.empty() ? std::nullopt : std::optional(cell);
}

std::optional<double> ColumnValues::number(std::size_t row) const {
    return std::isnan(numbers_[row]) ? std::nullopt : std::optional(numbers_[row]);
}

std::string ColumnValues::value(std::size_t row) const {
    const auto words = text(row);
    return words ? text_literal(*words) : expression(row);
}

std::string ColumnValues::expression(std::size_t row) const {
    if (const auto plain = number(row))
        return fmt::to_string(*plain);
    if (is_blank_number(column_[row]))
        return "";
    std::string source(column_[row]);
    // Within parentheses a comma parts arguments, and a text may have one too.
    const DataSheet& sheet = contents_.sheet();
    const std::size_t comma = source.find(',');
    const bool may_part_thousands =
        comma != std::string::npos &&
        std::min(source.find_first_not_of("0123456789", comma + 1), source.size()) == comma + 4;
    if (source.find_first_of("(\"") == std::string::npos &&
        (!may_part_thousands || sheet.decimal_mark == ',' || sheet.separator == ';' ||
         contents_.table().options["decimal"].text == "comma"))
        std::ranges::replace(source, ',', '.');
    if (const auto unit = contents_.unit_of(column_); unit && unit != contents_.model().unit)
        if (const auto syntax = syntax_if_any(source); syntax && !spells_a_unit(*syntax))
            return fmt::format("({}) * 1 {}", source, symbol(*unit));
    return source;
}

} // namespace takt
