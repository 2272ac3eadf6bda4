#pragma once

#include "engine/io/files.hpp"
#include "engine/io/sheet.hpp"

// The format .xlsx. Numbers are numbers in every locale, and text is never taken for a formula.
namespace takt {

/// What spreadsheets can hold, the header apart.
inline constexpr std::size_t most_worksheet_rows = 1'048'575;
inline constexpr std::size_t most_worksheet_columns = 16'384;

struct Worksheet {
    std::string name;
    Sheet table;
    /// Whether a cell is shown as a percentage. It may be empty.
    std::function<bool(std::size_t row, std::size_t column)> is_share;
    /// How many columns stay in view at the left.
    std::size_t leading_columns = 0;
};

/// Throws OutputError, with `path` in its message.
std::string workbook_bytes(const std::vector<Worksheet>& sheets, const std::filesystem::path& path);

/// False also once a spreadsheet has saved it again, since it may then hold somebody's work.
bool is_own_workbook(const std::filesystem::path& path);

} // namespace takt
