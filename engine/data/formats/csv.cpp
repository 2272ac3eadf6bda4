// CSV as people save it. libcsv does the quoting.
#include "engine/data/cells.hpp"
#include "engine/data/formats/table_finder.hpp"
#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace takt {
namespace {

/// In the order in which they win a tie.
constexpr std::string_view separators = "\t;|,";

/// Which parts of a line are words and which are figures, if it is split with no regard to quotes.
std::string pattern_of(std::string_view line, char separator) {
    std::string pattern;
    for (std::size_t from = 0; from <= line.size();) {
        const std::string_view part = line.substr(from, line.find(separator, from) - from);
        pattern +=
            parse_number(part, '.') || parse_number(part, ',') || parse_clock(part) || parse_stamp(part) ? '9' : 'a';
        from += part.size() + 1;
    }
    return pattern;
}

/// Hands libcsv one line at a time, so that each record knows where it starts.
class Records {
public:
    Records(std::string_view text, char separator)
        : rest_(text), separator_(separator), has_returns_(text.contains('\r')) {
        csv_init(&parser_, CSV_STRICT);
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
            fault_ = {};
            line_ = lines_read_ + 1;
            if (rest_.empty())
                return false;
            for (complete_ = false; !complete_ && !rest_.empty();)
                feed_line();
        } while (trimmed(text_).empty() && complete_);
        if (!complete_)
            fault_ = "a quote is never closed";
        cells_.clear();
        for (std::size_t n = 1; n < bounds_.size(); ++n)
            cells_.push_back(trimmed({text_.data() + bounds_[n - 1], bounds_[n] - bounds_[n - 1]}));
        return true;
    }

    RowCells cells() const { return cells_; }
    std::uint32_t line() const { return line_; }
    /// Why the cells cannot be trusted; empty if they can.
    std::string_view fault() const { return fault_; }
    bool met_stray_quote() const { return met_stray_quote_; }

private:
    void feed_line() {
        const std::size_t end =
            has_returns_
                ? std::ranges::find_if(rest_, [](char byte) { return byte == '\n' || byte == '\r'; }) - rest_.begin()
                : std::min(rest_.find('\n'), rest_.size());
        std::string_view line = rest_.substr(0, end);
        rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
        if (++lines_read_ == line_) {
            first_line_ = line;
            complete_ = trimmed(line).empty();
            if (complete_)
                return;
        } else if (lines_read_ == line_ + 1) {
            const std::string pattern = pattern_of(first_line_, separator_);
            if (pattern.contains('9') && pattern == pattern_of(line, separator_))
                fault_ = "a quote is not closed in its row, and would swallow the next";
        }
        for (std::size_t taken = 0; (taken = feed(line)) < line.size(); line.remove_prefix(taken + 1))
            pass_stray_quote(line[taken], taken > 0 && line[taken - 1] == ' ');
        feed("\n");
    }

    std::size_t feed(std::string_view piece) {
        return csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_end, this);
    }

    /// At the quote in `5" pipe`, or at what follows the quotes in `"rush" order`.
    void pass_stray_quote(char byte, bool after_space) {
        met_stray_quote_ = true;
        if (byte != '"') {
            // Left to itself, libcsv would stay within the quotes until it met another, even rows later.
            const std::size_t cells = bounds_.size();
            feed({&separator_, 1});
            bounds_.resize(cells);
            const bool swallows = text_.find_first_of(std::string{separator_, '\n'}, bounds_.back()) != text_.npos;
            if (swallows || separators.contains(byte))
                fault_ = "a quote is out of place. Put the whole cell in quotes, and double those within it";
            text_ += after_space ? " " : "";
        }
        csv_set_opts(&parser_, 0);
        feed({&byte, 1});
        csv_set_opts(&parser_, CSV_STRICT);
    }

    static void on_cell(void* bytes, std::size_t size, void* self) {
        auto& records = *static_cast<Records*>(self);
        records.text_.append(static_cast<const char*>(bytes), size);
        if (records.bounds_.size() <= most_columns + 1)
            records.bounds_.push_back(records.text_.size());
    }

    static void on_end(int /*terminator*/, void* self) { static_cast<Records*>(self)->complete_ = true; }

    csv_parser parser_{};
    std::string_view rest_;
    char separator_;
    bool has_returns_;
    std::string_view first_line_;
    std::string text_;
    std::vector<std::size_t> bounds_;
    std::vector<std::string_view> cells_;
    std::string_view fault_;
    std::uint32_t lines_read_ = 0;
    std::uint32_t line_ = 0;
    bool complete_ = true;
    bool met_stray_quote_ = false;
};

/// The one that splits the most rows into the same number of cells. Before that it counts whether it splits a row of
/// words, and leaves the quotes around cells. A comma is also a decimal mark, so splitting numbers in two is too
/// little.
char find_separator(std::string_view text) {
    char best = ';';
    std::tuple<bool, bool, std::size_t> best_merit;
    for (const char separator : separators) {
        std::vector<RowShape> rows;
        Records record(text.substr(0, 1 << 20), separator);
        while (rows.size() < TableFinder::telling_rows && record.next())
            rows.emplace_back(record.line(), record.cells());
        std::map<std::size_t, std::size_t> rows_by_width;
        for (const RowShape& row : rows)
            ++rows_by_width[row.width];
        const bool splits_words =
            std::ranges::any_of(rows, [](const RowShape& row) { return row.only_words && row.filled > 1; });
        for (const auto& [width, votes] : rows_by_width) {
            const std::tuple merit(splits_words, !record.met_stray_quote(), votes);
            const bool plausible = separator != ',' || splits_words || width > 2;
            if (width > 1 && plausible && merit > best_merit && 2 * votes >= rows_by_width[1]) {
                best = separator;
                best_merit = merit;
            }
        }
    }
    return best;
}

} // namespace

DataSheet parse_sheet(std::string_view csv, const std::string& source, std::string_view wanted) {
    const char separator = find_separator(csv);
    Records record(csv, separator);
    TableFinder finder({.source = source, .separator = separator}, wanted);
    while (record.next()) {
        if (!record.fault().empty())
            throw InputError(fmt::format("{}, line {}: {}.", source, record.line(), record.fault()));
        finder.add(record.line(), record.cells());
    }
    return finder.finish();
}

} // namespace takt
