#include "engine/data/sheet.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

namespace takt {

Column::Column(std::string_view header) : header(header), name(header) {
    const std::size_t open = header.find_last_of("([");
    if (open == std::string_view::npos || open == 0 || !(header.ends_with(')') || header.ends_with(']')))
        return;
    unit = parse_unit(header.substr(open + 1, header.size() - open - 2));
    if (unit)
        name = trimmed(header.substr(0, open));
}

bool Column::is_called(std::string_view text) const {
    const std::string wanted = folded(trimmed(text));
    return folded(header) == wanted || folded(name) == wanted;
}

const Column* DataSheet::find(std::string_view header) const {
    const Column* found = nullptr;
    for (const Column& column : columns) {
        if (!column.is_called(header))
            continue;
        if (found)
            throw InputError(fmt::format("{} has two columns called {}. Rename one.", source, excerpt(header)));
        found = &column;
    }
    return found;
}

const Column& DataSheet::column(std::string_view header) const {
    if (const Column* found = find(header))
        return *found;
    std::vector<std::string_view> headers;
    headers.reserve(columns.size());
    for (const Column& column : columns)
        headers.emplace_back(column.header);
    throw InputError(fmt::format("{} has no column {}. It has {}.{}", source, excerpt(header), header_list(),
                                 did_you_mean(header, headers)));
}

std::string DataSheet::header_list() const {
    std::string list;
    for (const Column& column : columns) {
        if (list.size() > 400)
            return list + " and more";
        list += (list.empty() ? "" : ", ") + excerpt(column.header);
    }
    return list;
}

std::string DataSheet::cite(const Column& column, std::size_t row) const {
    return fmt::format("{}, line {}, column {}: {}", source, lines[row], excerpt(column.header),
                       column[row].empty() ? "the empty cell" : excerpt(column[row]));
}

void DataSheet::keep_rows(const std::vector<bool>& kept) {
    for (Column& column : columns) {
        Column rest(column.header);
        for (std::size_t row = 0; row < rows(); ++row)
            if (kept[row])
                rest.add(column[row]);
        column = std::move(rest);
    }
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows(); ++row)
        if (kept[row])
            lines[count++] = lines[row];
    lines.resize(count);
}

} // namespace takt
