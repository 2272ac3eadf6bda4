#pragma once

#include "engine/data/formats/archive.hpp"
#include "engine/data/formats/table_finder.hpp"

#include <optional>

namespace takt {

/// Takes the sheets of a workbook in turn, and keeps the table of one. Its cells are texts as in a CSV file.
/// It throws InputError.
class WorkbookTable {
public:
    /// `sheet_name` is empty for the first sheet that has a table, and nothing if only the names are wanted.
    WorkbookTable(std::string source, std::optional<std::string_view> sheet_name, std::string_view wanted_header = {});

    /// Whether its cells are wanted.
    bool begin_sheet(std::string_view name, bool hidden = false);
    /// Columns count from 0, and rows from 1.
    void set_cell(std::size_t column, std::string_view text);
    void end_row(std::size_t row, std::size_t repeats = 1);

    const std::vector<std::string>& sheet_names() const { return sheet_names_; }
    DataSheet finish();

private:
    std::string source_;
    std::optional<std::string_view> sheet_name_;
    std::string_view wanted_header_;
    std::vector<std::string> sheet_names_;
    std::optional<TableFinder> finder_;
    std::vector<std::string> row_;
};

/// With the digits that a spreadsheet shows.
std::string number_cell(double number);
/// Such as `36:05:00.5`.
std::string clock_cell(double ms, bool with_seconds = true);

/// Office Open XML, and OpenDocument. Each returns false if the archive is not of its format.
bool read_xlsx(Archive& archive, WorkbookTable& table);
bool read_ods(Archive& archive, WorkbookTable& table);

} // namespace takt
