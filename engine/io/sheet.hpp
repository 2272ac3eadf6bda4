#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace takt {

/// A number that is NaN is an empty cell.
using Cell = std::variant<std::string, double>;
using Cells = std::vector<Cell>;

/// A table of results, which can be written in each format.
struct Sheet {
    std::vector<std::string> header;
    std::vector<Cells> rows;
    /// For a column that holds one figure throughout: its heading, and the expression over the report.
    std::map<std::string, std::string> figures;
};

/// The decimal mark of a CSV file. Where it is a comma, spreadsheets expect semicolons between the cells.
enum class Decimal { point, comma };

constexpr std::string_view csv_separator(Decimal decimal) {
    return decimal == Decimal::comma ? ";" : ",";
}

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Quoted where needed. Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_text(std::string_view text);
/// To 12 significant digits, whatever the locale.
std::string csv_number(double number, Decimal decimal = Decimal::point);
std::string csv_line(const Cells& cells, Decimal decimal = Decimal::point);

std::string csv(const Sheet& sheet, Decimal decimal = Decimal::point);
/// A list with an object for each row.
std::string json(const Sheet& sheet);
/// `null` for what JSON has no number for.
std::string json_number(double number);
/// In columns, for a terminal. The header may be empty.
std::string aligned(const Sheet& sheet, std::string_view indent = "");

/// With control characters made visible, so that a name cannot steer the terminal. Line ends stay.
std::string printable(std::string_view text);
/// The characters of UTF-8 text.
std::size_t text_width(std::string_view text);

} // namespace takt
