#include "engine/data/formats/workbook.hpp"

#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <cmath>

namespace takt {

WorkbookTable::WorkbookTable(std::string source, std::optional<std::string_view> sheet_name,
                             std::string_view wanted_header)
    : source_(std::move(source)), sheet_name_(sheet_name), wanted_header_(wanted_header) {}

bool WorkbookTable::begin_sheet(std::string_view name, bool hidden) {
    constexpr std::size_t most_sheets = 10'000;
    if (sheet_names_.size() == most_sheets)
        throw InputError(fmt::format("{} has more than the limit of {} sheets.", source_, most_sheets));
    sheet_names_.emplace_back(name);
    if (!sheet_name_)
        return false;
    const bool wanted = sheet_name_->empty() ? !hidden && (!finder_ || finder_->rows() < 2)
                                             : !finder_ && folded(trimmed(name)) == folded(trimmed(*sheet_name_));
    if (wanted)
        finder_.emplace(DataSheet{.source = fmt::format("{}, sheet {}", source_, excerpt(name)),
                                  .sheet_name = std::string(name),
                                  .sheet_names = {std::string(name)}},
                        wanted_header_);
    return wanted;
}

void WorkbookTable::set_cell(std::size_t column, std::string_view text) {
    constexpr std::size_t longest_cell = 128 << 10;
    if (trimmed(text).empty())
        return;
    check_table_size(source_, 1, column + 1);
    if (text.size() > longest_cell)
        throw InputError(fmt::format("{} has a cell longer than the limit of {} kB.", source_, longest_cell >> 10));
    row_.resize(std::max(row_.size(), column + 1));
    row_[column] = trimmed(text);
}

void WorkbookTable::end_row(std::size_t row, std::size_t repeats) {
    if (row_.empty())
        return;
    check_table_size(source_, repeats, row_.size());
    const std::vector<std::string_view> cells(row_.begin(), row_.end());
    for (std::size_t n = 0; n < repeats; ++n)
        finder_->add(row + n, cells);
    row_.clear();
}

DataSheet WorkbookTable::finish() {
    if (finder_)
        return finder_->finish(sheet_names_);
    if (sheet_names_.empty() || sheet_name_->empty())
        throw InputError(source_ + " has no rows of data.");
    throw InputError(
        fmt::format("{} has no sheet {}. It has {}.", source_, excerpt(*sheet_name_), quoted_list(sheet_names_)));
}

std::string number_cell(double number) {
    return fmt::format("{:.15g}", number);
}

std::string clock_cell(double ms, bool with_seconds) {
    const long long whole = std::llround(std::fmin(std::abs(ms), 1e18));
    std::string text = fmt::format("{}{}:{:02}", ms <= -0.5 ? "-" : "", whole / 3'600'000, whole / 60'000 % 60);
    if (with_seconds || whole % 60'000 != 0)
        text += fmt::format(":{:02}", whole / 1000 % 60);
    return whole % 1000 == 0 ? text : fmt::format("{}.{:03}", text, whole % 1000);
}

} // namespace takt
