#include "engine/plan/lookups.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/functions.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

/// A key that is written as a number is found by that number too, unless two are, such as `1.1` and `1.10`. Returns the
/// one that has the key now.
Index enter_key(std::string_view key, Index number, std::unordered_map<std::string, Index>& texts,
                LookupTable::Keys& keys, char decimal_mark) {
    if (const auto value = parse_number(key, decimal_mark))
        if (const auto [holder, is_new] = keys.by_number.try_emplace(*value, number); !is_new)
            holder->second = none;
    return texts.try_emplace(folded(key), number).first->second;
}

} // namespace

LookupBuilder::LookupBuilder(TableContents contents, std::shared_ptr<const std::vector<std::string>> texts)
    : contents_(std::move(contents)) {
    const DataSheet& sheet = contents_.sheet();
    const char mark = sheet.decimal_mark == ',' ? ',' : '.';
    table_->name = contents_.table().name;
    table_->texts = std::move(texts);
    table_->columns.resize(sheet.columns.size());
    const Column& keys = sheet.columns[0];
    for (Index row = 0; row < sheet.rows(); ++row)
        if (const Index holder = keys[row].empty() ? row : enter_key(keys[row], row, rows_, table_->rows, mark);
            holder != row)
            throw ExpressionError(fmt::format("{} is also in {}. A table that is looked up has each key once.",
                                              sheet.cite(keys, row), sheet.line_name(sheet.lines[holder])));
    for (Index n = 1; n < sheet.columns.size(); ++n)
        if (enter_key(sheet.columns[n].header, n, headers_, table_->headers, mark) != n)
            throw ExpressionError(fmt::format("{} has two columns called {}. Rename one.", sheet.source,
                                              excerpt(sheet.columns[n].header)));
    // A unit in brackets may be left out.
    for (Index n = 0; n < sheet.columns.size(); ++n)
        headers_.try_emplace(folded(sheet.columns[n].name), n);
}

void LookupBuilder::learn_texts() {
    const std::vector<std::string>& texts = *table_->texts;
    const auto number_in = [](const Numbers& numbers, const std::string& key) {
        const auto found = numbers.find(key);
        return found == numbers.end() ? none : found->second;
    };
    while (table_->rows.by_text.size() < texts.size()) {
        const std::string key = folded(texts[table_->rows.by_text.size()]);
        table_->rows.by_text.push_back(number_in(rows_, key));
        table_->headers.by_text.push_back(number_in(headers_, key));
    }
}

std::shared_ptr<const LookupTable> LookupBuilder::table_for(const Term& header, Scope& scope) {
    learn_texts();
    const DataSheet& sheet = contents_.sheet();
    try {
        if (header.op == Op::constant && is_text(header.value) && table_->headers.find(header.value) == none)
            sheet.column((*table_->texts)[text_of(header.value)]); // says which there are
        for (const LookupTable::Cells& cells : table_->columns_for(header))
            if (const auto n = static_cast<std::size_t>(&cells - table_->columns.data()); cells.values.empty())
                table_->columns[n] = cells_of(sheet.columns[n], scope);
    } catch (const InputError& error) {
        throw ExpressionError(error.what());
    }
    return table_;
}

LookupTable::Cells LookupBuilder::cells_of(const Column& column, Scope& scope) const {
    const ColumnValues written(contents_, column);
    LookupTable::Cells cells{.values = std::vector<double>(column.size(), unset), .not_numbers = written.not_numbers()};
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (const auto text = written.text(row)) {
            cells.values[row] = text_value(scope.text(std::string(*text)));
        } else if (const auto number = written.number(row)) {
            cells.values[row] = *number;
        } else if (const std::string source = written.expression(row); !source.empty()) {
            try {
                Term term = bind(parse_expression(source), scope, contents_.model().unit, Wanted::number);
                if (term.op == Op::constant) {
                    cells.values[row] = term.value;
                    continue;
                }
                cells.draws.resize(column.size(), none);
                cells.draws[row] = static_cast<Index>(cells.drawn.size());
                cells.drawn.push_back(std::move(term));
            } catch (const ExpressionError& error) {
                throw ExpressionError(fmt::format("{}: {}", contents_.sheet().cite(column, row), error.what()));
            }
        }
    }
    return cells;
}

void check_tables(Compiler& compiler) {
    const Model& model = compiler.model;
    const std::vector<Problem>& known = compiler.symbols.catalogue().problems();
    for (const Problem& problem : known)
        compiler.error(problem.place, problem.message);
    for (const DataTable& table : model.tables) {
        const Place place{Place::Part::table, table.name};
        if (table.name.empty())
            compiler.error(place, "it needs a name");
        else if (find_table(model, table.name) != &table)
            compiler.error(place, "another table has this name");
        else if (find_function(table.name, 0))
            compiler.error(place, "this is the name of a function. Choose another.");
        try {
            const TableContents contents(model, table);
            for (const std::string& warning : contents.sheet().warnings)
                compiler.warn(place, warning);
        } catch (const InputError& error) {
            if (!std::ranges::contains(known, place, &Problem::place))
                compiler.error(place, error.what());
        }
    }
}

} // namespace takt::inline core
