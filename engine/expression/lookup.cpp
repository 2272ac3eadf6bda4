#include "engine/expression/lookup.hpp"

#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

namespace takt::inline core {

Index LookupTable::Keys::find(double key) const {
    if (is_text(key))
        return text_of(key) < by_text.size() ? by_text[text_of(key)] : none;
    const auto found = by_number.find(key);
    return found == by_number.end() ? none : found->second;
}

LookupTable::Cell LookupTable::find(double key, double header, bool needs_number) const {
    const Index row = rows.find(key);
    const Index column = headers.find(header);
    if (row == none || column == none || columns[column].values.empty())
        return {};
    const Cells& cells = columns[column];
    if (needs_number && !cells.not_numbers.empty())
        throw ExpressionError(cells.not_numbers);
    if (!cells.draws.empty() && cells.draws[row] != none)
        return {.drawn = &cells.drawn[cells.draws[row]]};
    return {cells.values[row]};
}

void LookupTable::refuse(double key, double header) const {
    const auto shown = [&](double value) {
        return is_text(value) ? text_literal((*texts)[text_of(value)]) : fmt::to_string(value);
    };
    const std::string lack =
        rows.find(key) == none         ? fmt::format("no row {}, to read {} from", shown(key), shown(header))
        : headers.find(header) == none ? fmt::format("no column {}, to read for {}", shown(header), shown(key))
                                       : fmt::format("nothing in row {}, column {}", shown(key), shown(header));
    throw ExpressionError(
        fmt::format(R"(the table "{}" has {}. Add it, or give a default as the third argument.)", name, lack));
}

std::span<const LookupTable::Cells> LookupTable::columns_for(const Term& header) const {
    const std::span<const Cells> all = columns;
    if (header.op != Op::constant)
        return all.subspan(1);
    const Index column = headers.find(header.value);
    return column == none ? all.first(0) : all.subspan(column, 1);
}

} // namespace takt::inline core
