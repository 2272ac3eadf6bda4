#include "engine/io/sheet.hpp"

#include "engine/io/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace takt {

std::string csv_text(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_formula = first != std::string_view::npos && std::string_view("=+-@").contains(text[first]);
    std::string cell = is_formula ? "'" : "";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    // Some spreadsheets also split at semicolons and tabs.
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string csv_number(double number, Decimal decimal) {
    if (std::isnan(number))
        return "";
    char digits[32];
    char* end = std::to_chars(digits, std::end(digits), number + 0.0, std::chars_format::general, 12).ptr;
    if (decimal == Decimal::comma)
        std::replace(digits, end, '.', ',');
    return {digits, end};
}

std::string csv_line(const Cells& cells, Decimal decimal) {
    std::string line;
    for (const Cell& cell : cells) {
        if (&cell != cells.data())
            line += csv_separator(decimal);
        const double* number = std::get_if<double>(&cell);
        line += number ? csv_number(*number, decimal) : csv_text(std::get<std::string>(cell));
    }
    return line + '\n';
}

std::string csv(const Sheet& sheet, Decimal decimal) {
    std::string text = csv_line({sheet.header.begin(), sheet.header.end()}, decimal);
    for (const Cells& row : sheet.rows)
        text += csv_line(row, decimal);
    return text;
}

std::string json_number(double number) {
    return std::isfinite(number) ? csv_number(number) : "null";
}

std::string json(const Sheet& sheet) {
    Members rows;
    for (const Cells& row : sheet.rows) {
        Members members;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const double* number = std::get_if<double>(&row[column]);
            members.add(sheet.header[column],
                        number ? json_number(*number) : json_string(std::get<std::string>(row[column])));
        }
        rows.add(members.object());
    }
    return sheet.rows.empty() ? "[]" : rows.lines("[]");
}

std::string aligned(const Sheet& sheet, std::string_view indent) {
    std::vector<std::vector<std::string>> lines;
    if (!sheet.header.empty())
        lines.push_back(sheet.header);
    for (const Cells& row : sheet.rows) {
        std::vector<std::string>& line = lines.emplace_back();
        for (const Cell& cell : row)
            line.push_back(cell.index() == 0 ? std::get<std::string>(cell) : csv_number(std::get<double>(cell)));
    }
    std::vector<std::size_t> widths;
    for (const auto& line : lines) {
        widths.resize(std::max(widths.size(), line.size()));
        // A line with a single cell is a heading, which may run across the columns.
        for (std::size_t column = 0; column < line.size() && line.size() > 1; ++column)
            widths[column] = std::max(widths[column], text_width(line[column]));
    }
    std::string text;
    for (const auto& line : lines) {
        std::string padded(indent);
        for (std::size_t column = 0; column < line.size(); ++column)
            padded += line[column] +
                      std::string(widths[column] + 3 - std::min(widths[column], text_width(line[column])), ' ');
        text += padded.erase(padded.find_last_not_of(' ') + 1) + '\n';
    }
    return printable(text);
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' && c != '\n'; }, '?');
    return shown;
}

std::size_t text_width(std::string_view text) {
    return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0) != 0x80; });
}

} // namespace takt
