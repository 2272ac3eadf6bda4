#include "engine/data/formats/table_finder.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/formats/bytes.hpp"
#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace takt {
namespace {

/// Null if the table has no headers.
const RowShape* find_headers(const std::vector<RowShape>& rows) {
    const auto merit = [&](const RowShape& row) {
        // Details of an export stand apart from the table, so an empty line soon follows them.
        const RowShape& later = *std::min(&row + 4, &rows.back());
        const bool heads_a_body = &row != &later && later.line - row.line == &later - &row;
        return std::tuple(row.has_wanted, row.only_words, row.filled, heads_a_body && !(&row + 1)->only_words);
    };
    const RowShape& best = *std::ranges::max_element(rows, {}, merit);
    return best.has_wanted || best.only_words ? &best : nullptr;
}

/// A title is shorter than the rows below it. The corner of a matrix may be empty.
const RowShape* find_first_full_row(const std::vector<RowShape>& rows) {
    std::vector<std::size_t> fillings(rows.size());
    std::ranges::transform(rows, fillings.begin(), &RowShape::filled);
    std::ranges::sort(fillings);
    const auto found = std::ranges::find_if(rows, [&](const RowShape& row) {
        return row.filled + (row.lacks_corner ? 1 : 0) >= fillings[rows.size() / 2] && !row.is_detail;
    });
    return found == rows.end() ? rows.data() : &*found;
}

} // namespace

RowShape::RowShape(std::uint32_t line, RowCells cells, std::string_view wanted) : line(line), width(cells.size()) {
    lacks_corner = !cells.empty() && cells[0].empty();
    is_detail = !cells.empty() && (cells[0].ends_with(':') || (cells.size() > 1 && parse_stamp(cells[1]) &&
                                                               (cells.size() == 2 || cells[2].empty())));
    for (const std::string_view cell : cells) {
        if (cell.empty())
            continue;
        ++filled;
        const bool with_point = parse_number(cell, '.').has_value();
        const bool with_comma = parse_number(cell, ',').has_value();
        if (with_comma && !with_point)
            decimal_mark = ',';
        // `1.1` may well be the number of an item.
        if (with_point && !with_comma && (cell.starts_with("0.") || cell.contains(',')))
            decimal_mark = '.';
        // Slots may head the further columns, but begin only rows of data.
        if (with_point || with_comma || parse_clock(cell) || parse_stamp(cell) ||
            (cell.data() == cells[0].data() && parse_slot(cell)))
            only_words = false;
        else if (!wanted.empty() && Column(cell).is_called(wanted))
            has_wanted = true;
    }
}

void TableFinder::add(std::uint32_t line, RowCells cells) {
    check_table_size(sheet_.source, ++rows_, std::max(cells.size(), sheet_.columns.size()));
    for (const std::string_view cell : cells)
        bytes_ += cell.size();
    // Text can grow threefold as it is decoded, but a workbook can repeat it without end.
    if (bytes_ > largest_data_file * (sheet_.sheet_names.empty() ? 3 : 1))
        refuse_unpacked_size(sheet_.source);
    if (rows_ > telling_rows)
        return add_to_table(line, cells);
    shapes_.emplace_back(line, cells, wanted_);
    first_rows_.emplace_back(cells.begin(), cells.end());
    if (rows_ == telling_rows)
        begin_table();
}

DataSheet TableFinder::finish(std::vector<std::string> sheet_names) {
    sheet_.sheet_names = std::move(sheet_names);
    if (!first_rows_.empty())
        begin_table();
    if (sheet_.rows() == 0)
        throw InputError(fmt::format("{} has no rows of data.{}", sheet_.source, sheet_.hint_at_sheets()));
    drop_totals();
    return std::move(sheet_);
}

void TableFinder::begin_table() {
    const RowShape* headers = wanted_ == any_headers ? find_first_full_row(shapes_) : find_headers(shapes_);
    const std::size_t first = headers ? headers - shapes_.data() + 1 : 0;
    if (headers) {
        const auto is_data = [&](const RowShape& row) { return !row.only_words && row.filled >= headers->filled; };
        if (std::any_of(std::as_const(shapes_).data(), headers, is_data))
            sheet_.warnings.push_back(fmt::format("{}: the rows above the headers in {} are left out.", sheet_.source,
                                                  sheet_.line_name(headers->line)));
        for (const std::string& header : first_rows_[first - 1])
            header.empty() ? widen(sheet_.columns.size() + 1) : void(sheet_.columns.emplace_back(header));
    } else {
        widen(shapes_.front().width);
    }
    for (std::size_t row = first; row < shapes_.size(); ++row) {
        if (!sheet_.decimal_mark)
            sheet_.decimal_mark = shapes_[row].decimal_mark;
        add_to_table(shapes_[row].line,
                     std::vector<std::string_view>(first_rows_[row].begin(), first_rows_[row].end()));
    }
    first_rows_.clear();
}

void TableFinder::add_to_table(std::uint32_t line, RowCells cells) {
    // A workbook's cells stand where they are, whereas a separator too many shifts those of a CSV file.
    if (!sheet_.sheet_names.empty())
        widen(cells.size());
    for (std::size_t n = sheet_.columns.size(); n < cells.size(); ++n)
        if (!cells[n].empty())
            throw InputError(fmt::format("{}, line {}: {} lies beyond the last header. Put a cell that contains a "
                                         "separator in quotes.",
                                         sheet_.source, line, excerpt(cells[n])));
    for (std::size_t n = 0; n < sheet_.columns.size(); ++n)
        sheet_.columns[n].add(n < cells.size() ? cells[n] : "");
    sheet_.lines.push_back(line);
}

void TableFinder::widen(std::size_t width) {
    while (sheet_.columns.size() < width)
        sheet_.columns.emplace_back(fmt::format("column {}", sheet_.columns.size() + 1)).pad(sheet_.rows());
}

void TableFinder::drop_totals() {
    const std::size_t last = sheet_.rows() - 1;
    const auto labelled =
        std::ranges::find_if(sheet_.columns, [&](const Column& column) { return !column[last].empty(); });
    if (last == 0 || labelled == sheet_.columns.end())
        return;
    std::string label = folded((*labelled)[last]);
    std::erase(label, ':');
    if (label != "total" && label != "totals" && label != "grand total" && label != "sum")
        return;
    sheet_.warnings.push_back(
        fmt::format("{}: {} holds totals and is left out.", sheet_.source, sheet_.line_name(sheet_.lines[last])));
    std::vector<bool> kept(sheet_.rows(), true);
    kept[last] = false;
    sheet_.keep_rows(kept);
}

void check_table_size(std::string_view source, std::size_t rows, std::size_t columns) {
    if (columns > most_columns)
        throw InputError(fmt::format("{} has more than the limit of {} columns.", source, most_columns));
    if (rows * columns > most_cells + columns)
        throw InputError(fmt::format("{} has more than the limit of {} cells.", source, most_cells));
}

} // namespace takt
