#include "engine/edit/data_tables.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/data/cells.hpp"
#include "engine/data/series.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace takt {
namespace {

/// From right to left, so that a replacement leaves the places of those before it as they are.
void change_headers(std::string& source, const Syntax& syntax, const std::string& table, const Column& old,
                    const std::string& to) {
    for (const auto& [n, argument] : std::views::enumerate(syntax.arguments) | std::views::reverse) {
        if (n == 1 && syntax.word == table && argument.form == Syntax::Form::text && old.is_called(argument.word))
            source.replace(argument.begin, argument.end - argument.begin, text_literal(to));
        else
            change_headers(source, argument, table, old, to);
    }
}

} // namespace

Names table_names_in(const Model& model) {
    return std::ranges::to<Names>(model.tables | std::views::transform(&DataTable::name));
}

void rename_table(Model& model, const std::string& from, const std::string& to) {
    if (from == to)
        return;
    refuse_unless_free(table_names_in(model), to);
    for_each_expression(model, [&](std::string& text) { text = with_table_replaced(text, from, to); });
    for (std::string& level : model.shown.chart)
        level = with_table_replaced(level, from, to);
    for (std::string* name :
         {&find_table(model, from)->name, &model.types_from, &model.routes_from, &model.floor.distances})
        if (*name == from)
            *name = to;
}

void rename_column(Model& model, const std::string& name, std::size_t column, const std::string& to) {
    DataTable& table = *find_table(model, name);
    const Column old(table.columns.at(column));
    const Column fresh(to);
    Names taken;
    for (const std::string& header : table.columns)
        if (&header != &table.columns[column])
            taken.insert(folded(Column(header).name));
    refuse_unless_free(taken, folded(fresh.name));
    const Catalogue catalogue(model);
    const Catalogue::Attribute* attribute = catalogue.attribute(old.name);
    const Names names = names_in(model);
    if (attribute && attribute->place.name == name && attributes_in(model).contains(attribute->name) &&
        !names.contains(fresh.name) && !std::ranges::contains(step_roles, folded(fresh.name))) {
        Renames spellings{{attribute->name, fresh.name}};
        for (const std::string& word : references_in(model))
            if (old.is_called(word) && !names.contains(word) && word != fresh.name)
                spellings[word] = fresh.name;
        rename(model, spellings);
    }
    for_each_expression(model, [&](std::string& source) {
        if (words_of(source).contains(name))
            change_headers(source, parse_expression(source), name, old, fresh.name);
    });
    for (auto& [role, header] : table.options.entries)
        if (std::ranges::contains(step_roles, role) && old.is_called(header.text))
            header.text = fresh.name;
    table.columns[column] = to;
}

void remove_table(Model& model, const std::string& name) {
    for (std::string* role : {&model.types_from, &model.routes_from, &model.floor.distances})
        if (*role == name)
            role->clear();
    std::erase_if(model.tables, [name](const DataTable& table) { return table.name == name; });
}

DataTable with_own_cells(const Model& model, const DataTable& table) {
    const TableContents contents(model, table);
    const DataSheet& sheet = contents.sheet();
    DataTable own{.name = table.name, .options = table.options};
    own.rows.resize(sheet.rows());
    for (const std::string_view key : reading_options)
        own.options.set(key, {});
    for (const Column& column : sheet.columns) {
        own.columns.push_back(column.header);
        // Away from its file, `1,234` could be read otherwise.
        const bool is_numeric = form_of(column) == Series::Form::number;
        const Series numbers = is_numeric ? read_series(sheet, column, Series::Form::number, table.options) : Series();
        for (std::size_t row = 0; row < sheet.rows(); ++row) {
            const bool is_respelled =
                is_numeric && !std::isnan(numbers.values[row]) && parse_number(column[row], '.') != numbers.values[row];
            own.rows[row].emplace_back(is_respelled ? fmt::to_string(numbers.values[row]) : std::string(column[row]));
        }
    }
    return own;
}

std::vector<std::string*> tabled_times_at(Model& model, const std::string& block) {
    DataTable* table = find_table(model, model.routes_from);
    if (!table)
        return {};
    *table = with_own_cells(model, *table);
    const TableContents contents(model, *table);
    const Column* time = contents.sheet().find(header_for(*table, "time"));
    if (!time)
        return {};
    const ColumnValues times(contents, *time);
    const Column& stops = contents.sheet().column(header_for(*table, "at"));
    const auto column = static_cast<std::size_t>(time - contents.sheet().columns.data());
    std::vector<std::string*> cells;
    for (std::size_t row = 0; row < stops.size(); ++row) {
        table->rows[row][column] = times.expression(row);
        if (folded(stops[row]) == folded(block))
            cells.push_back(&table->rows[row][column]);
    }
    table->columns[column] = "time";
    table->options.set("time", {});
    return cells;
}

} // namespace takt
