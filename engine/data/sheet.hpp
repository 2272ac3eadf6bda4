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
    /// Whether this is its header or its name, in any letter case.
    bool is_called(std::string_view text) const;

    std::string header;
    /// A header such as `Work (s)` is a name and a unit.
    std::string name;
    std::optional<TimeUnit> unit;

private:
    std::string text_;
    std::vector<std::uint32_t> bounds_{0};
};

/// The table in a CSV file, without its title, empty rows and totals.
struct DataSheet {
    /// The file's name, for messages.
    std::string source;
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
    /// Such as `orders.csv, line 3, column "time": "soon"`.
    std::string cite(const Column& column, std::size_t row) const;
    void keep_rows(const std::vector<bool>& kept);
};

/// `wanted` is a header that the caller expects, which helps to tell the headers from a title. Both throw InputError.
DataSheet parse_sheet(std::string_view text, std::string source, std::string_view wanted = {});
DataSheet read_sheet(const std::filesystem::path& file, std::string_view wanted = {});

} // namespace takt
