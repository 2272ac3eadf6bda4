// Finds the table in a CSV file as people save it. libcsv does the quoting.
#include "engine/data/cells.hpp"
#include "engine/data/sheet.hpp"
#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace takt {
namespace {

/// Hands libcsv one line at a time, so that each record knows where it starts.
class Records {
public:
    Records(std::string_view text, char separator) : rest_(text), has_returns_(text.find('\r') != text.npos) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 1 << 16);
    }
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;
    ~Records() { csv_free(&parser_); }

    /// Goes to the next record that has anything in it.
    bool next() {
        do {
            text_.clear();
            bounds_.assign(1, 0);
            line_ = lines_read_ + 1;
            if (rest_.empty())
                return false;
            for (complete_ = false; !complete_ && !rest_.empty();)
                feed_line();
        } while (text_.empty() && complete_);
        return complete_;
    }

    std::size_t size() const { return bounds_.size() - 1; }
    std::string_view operator[](std::size_t n) const {
        return n < size() ? std::string_view(text_.data() + bounds_[n], bounds_[n + 1] - bounds_[n]) : "";
    }
    std::uint32_t line() const { return line_; }
    /// Whether the text ended within quotes.
    bool broken_off() const { return !complete_; }

private:
    void feed_line() {
        const std::size_t end =
            has_returns_
                ? std::ranges::find_if(rest_, [](char byte) { return byte == '\n' || byte == '\r'; }) - rest_.begin()
                : std::min(rest_.find('\n'), rest_.size());
        const std::string_view line = rest_.substr(0, end);
        rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
        if (++lines_read_ == line_ && line.find_first_not_of(" \t") == line.npos) {
            complete_ = true;
            return;
        }
        for (const std::string_view piece : {line, std::string_view("\n")})
            csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_end, this);
    }

    static void on_cell(void* bytes, std::size_t size, void* self) {
        auto& records = *static_cast<Records*>(self);
        records.text_ += trimmed({static_cast<const char*>(bytes), size});
        if (records.size() <= most_columns)
            records.bounds_.push_back(records.text_.size());
    }

    static void on_end(int /*terminator*/, void* self) { static_cast<Records*>(self)->complete_ = true; }

    csv_parser parser_{};
    std::string_view rest_;
    bool has_returns_;
    std::string text_;
    std::vector<std::size_t> bounds_;
    std::uint32_t lines_read_ = 0;
    std::uint32_t line_ = 0;
    bool complete_ = true;
};

/// What tells a row of headers from a title or from data.
struct RowShape {
    std::uint32_t line = 0;
    std::size_t width = 0;
    std::size_t filled = 0;
    bool only_words = true;
    bool has_wanted = false;
    char decimal_mark = 0;
};

std::vector<RowShape> first_rows(std::string_view text, char separator, std::string_view wanted) {
    std::vector<RowShape> rows;
    for (Records record(text.substr(0, 1 << 20), separator); rows.size() < 100 && record.next();) {
        RowShape& row = rows.emplace_back(RowShape{record.line(), record.size()});
        for (std::size_t n = 0; n < record.size(); ++n) {
            const std::string_view cell = record[n];
            if (cell.empty())
                continue;
            ++row.filled;
            const bool with_point = parse_number(cell, '.').has_value();
            const bool with_comma = parse_number(cell, ',').has_value();
            if (with_point != with_comma)
                row.decimal_mark = with_point ? '.' : ',';
            if (with_point || with_comma || parse_clock(cell) || parse_stamp(cell))
                row.only_words = false;
            else if (Column(cell).is_called(wanted))
                row.has_wanted = true;
        }
    }
    return rows;
}

/// The one that splits the most rows into the same number of cells. A comma is also a decimal mark, so it counts
/// only if it splits some row of words too.
char find_separator(std::string_view text) {
    char best = ';';
    std::size_t best_votes = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        const std::vector<RowShape> rows = first_rows(text, separator, {});
        std::map<std::size_t, std::size_t> rows_by_width;
        for (const RowShape& row : rows)
            ++rows_by_width[row.width];
        const bool splits_words =
            std::ranges::any_of(rows, [](const RowShape& row) { return row.only_words && row.filled > 1; });
        for (const auto& [width, votes] : rows_by_width) {
            const bool plausible = separator != ',' || splits_words || width > 2;
            if (width > 1 && plausible && votes > best_votes && 2 * votes >= rows_by_width[1]) {
                best = separator;
                best_votes = votes;
            }
        }
    }
    return best;
}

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

void add_row(DataSheet& sheet, const Records& record) {
    for (std::size_t n = sheet.columns.size(); n < record.size(); ++n)
        if (!record[n].empty())
            throw InputError(fmt::format("{}, line {}: {} lies beyond the last header. Put a cell that contains a "
                                         "separator in quotes.",
                                         sheet.source, record.line(), excerpt(record[n])));
    if (sheet.rows() * sheet.columns.size() >= most_cells)
        throw InputError(fmt::format("{} has more than the limit of {} cells.", sheet.source, most_cells));
    for (std::size_t n = 0; n < sheet.columns.size(); ++n)
        sheet.columns[n].add(record[n]);
    sheet.lines.push_back(record.line());
}

void drop_totals(DataSheet& sheet) {
    const std::size_t last = sheet.rows() - 1;
    const auto labelled =
        std::ranges::find_if(sheet.columns, [&](const Column& column) { return !column[last].empty(); });
    if (last == 0 || labelled == sheet.columns.end())
        return;
    std::string label = folded((*labelled)[last]);
    std::erase(label, ':');
    if (label != "total" && label != "totals" && label != "grand total" && label != "sum")
        return;
    sheet.warnings.push_back(fmt::format("{}: line {} holds totals and is left out.", sheet.source, sheet.lines[last]));
    std::vector<bool> kept(sheet.rows(), true);
    kept[last] = false;
    sheet.keep_rows(kept);
}

} // namespace

DataSheet parse_sheet(std::string_view text, std::string source, std::string_view wanted) {
    DataSheet sheet{.source = std::move(source), .separator = find_separator(text)};
    const std::vector<RowShape> top = first_rows(text, sheet.separator, wanted);
    const RowShape* headers = top.empty() ? nullptr : find_headers(top);
    const auto is_data = [&](const RowShape& row) { return !row.only_words && row.filled >= headers->filled; };
    if (headers && std::any_of(top.data(), headers, is_data))
        sheet.warnings.push_back(
            fmt::format("{}: the rows above the headers in line {} are left out.", sheet.source, headers->line));
    for (const RowShape& row : top)
        if (!sheet.decimal_mark && (!headers || row.line > headers->line))
            sheet.decimal_mark = row.decimal_mark;

    Records record(text, sheet.separator);
    while (record.next()) {
        if (headers && record.line() < headers->line)
            continue;
        if (record.size() > most_columns)
            throw InputError(fmt::format("{} has more than the limit of {} columns.", sheet.source, most_columns));
        if (sheet.columns.empty())
            for (std::size_t n = 0; n < record.size(); ++n)
                sheet.columns.emplace_back(headers && !record[n].empty() ? record[n] : fmt::format("column {}", n + 1));
        if (!headers || record.line() > headers->line)
            add_row(sheet, record);
    }
    if (record.broken_off())
        throw InputError(fmt::format("{}, line {}: a quote is never closed.", sheet.source, record.line()));
    if (sheet.rows() == 0)
        throw InputError(fmt::format("{} has no rows of data.", sheet.source));
    drop_totals(sheet);
    return sheet;
}

DataSheet read_sheet(const std::filesystem::path& file, std::string_view wanted) {
    return parse_sheet(read_data_text(file), file.filename().string(), wanted);
}

} // namespace takt
