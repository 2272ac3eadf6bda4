#pragma once

#include "engine/kernel/time_unit.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace takt {

inline constexpr std::size_t most_columns = 2'000;
inline constexpr std::size_t most_cells = 100'000'000;

/// A header and the cells below it, packed into one string.
class Column {
public:
    explicit Column(std::string_view header);

    std::string_view operator[](std::size_t row) const {
        return {text_.data() + bounds_[row], bounds_[row + 1] - bounds_[row]};
    }
    std::size_t size() const { return bounds_.size() - 1; }
    std::size_t bytes() const { return text_.size() + bounds_.size() * sizeof(std::uint32_t); }

    void add(std::string_view cell) {
        text_ += cell;
        bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
    }
    /// Adds empty cells up to so many.
    void pad(std::size_t rows) { bounds_.resize(rows + 1, bounds_.back()); }
    /// Whether this is its header or its name, in any letter case.
    bool is_called(std::string_view text) const;

    std::string header;
    /// The header without a unit in brackets.
    std::string name;
    /// As in `Work (s)`, `talk_seconds` or `Stay in hours`.
    std::optional<TimeUnit> unit;
    /// The numbers under `Day`, `start_hour` or `Line D` are times only where times are asked for.
    bool may_be_labels = false;
    /// Whether `3:20` is minutes and seconds.
    bool has_no_hours = false;

private:
    std::string text_;
    std::vector<std::uint32_t> bounds_{0};
};

/// The table in a data file, without its title, empty rows and totals.
struct DataSheet {
    /// The file's name and that of the sheet, for messages.
    std::string source;
    /// If the file is a workbook: of this sheet, and of all.
    std::string sheet_name;
    std::vector<std::string> sheet_names;
    char separator = ',';
    /// 0 unless a number in the first rows can be read with only one of the marks.
    char decimal_mark = 0;
    std::vector<Column> columns;
    /// Where each row starts in the file, from 1.
    std::vector<std::uint32_t> lines;
    /// One for each kind of row that was left out.
    std::vector<std::string> warnings;

    std::size_t rows() const { return lines.size(); }
    /// Null if there is none. Throws InputError if there are two.
    const Column* find(std::string_view header) const;
    /// Throws an InputError that lists the headers.
    const Column& column(std::string_view header) const;
    /// For a message.
    std::string header_list() const;
    /// A sentence to add to a message, if the table may be on another sheet.
    std::string hint_at_sheets() const;
    /// `line 3`, or in a workbook `row 3`.
    std::string line_name(std::uint32_t line) const;
    /// Such as `orders.csv, line 3, column "time": "soon"`.
    std::string cite(const Column& column, std::size_t row) const;
    void keep_rows(const std::vector<bool>& kept);
};

/// In place of a wanted header: the headers are the first row that is as full as the table, and may be numbers.
inline constexpr std::string_view any_headers = "\n";

/// `wanted` is a header that the caller expects, which helps to tell the headers from a title. These throw InputError.
DataSheet parse_sheet(std::string_view csv, const std::string& source, std::string_view wanted = {});
/// Of any format. Without a `sheet_name`, a workbook gives the first sheet that has a table.
DataSheet read_sheet(const std::filesystem::path& file, std::string_view wanted = {}, std::string_view sheet_name = {});
/// None unless the file is a workbook.
std::vector<std::string> read_sheet_names(const std::filesystem::path& file);

} // namespace takt
