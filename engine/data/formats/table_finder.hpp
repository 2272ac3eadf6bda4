#pragma once

#include "engine/data/sheet.hpp"

#include <span>

namespace takt {

using RowCells = std::span<const std::string_view>;

/// What tells a row of headers from a title or from data.
struct RowShape {
    RowShape(std::uint32_t line, RowCells cells, std::string_view wanted = {});

    std::uint32_t line;
    std::size_t width;
    std::size_t filled = 0;
    bool only_words = true;
    bool has_wanted = false;
    bool lacks_corner = false;
    /// Such as `Exported:` and a date.
    bool is_detail = false;
    char decimal_mark = 0;
};

/// Finds the table among the rows of a file as people save it. It throws InputError.
class TableFinder {
public:
    /// So many rows decide where the table begins.
    static constexpr std::size_t telling_rows = 100;

    /// `sheet` has no columns yet. `wanted` is a header that is expected.
    TableFinder(DataSheet sheet, std::string_view wanted) : sheet_(std::move(sheet)), wanted_(wanted) {}

    /// The row must not be empty.
    void add(std::uint32_t line, RowCells cells);
    std::size_t rows() const { return rows_; }
    /// `sheet_names` may be known only now.
    DataSheet finish(std::vector<std::string> sheet_names = {});

private:
    void begin_table();
    void add_to_table(std::uint32_t line, RowCells cells);
    void widen(std::size_t width);
    void drop_totals();

    DataSheet sheet_;
    std::string wanted_;
    std::vector<RowShape> shapes_;
    std::vector<std::vector<std::string>> first_rows_;
    std::size_t rows_ = 0;
    std::size_t bytes_ = 0;
};

/// Throws InputError if a table of this size is past the limits.
void check_table_size(std::string_view source, std::size_t rows, std::size_t columns);

} // namespace takt
