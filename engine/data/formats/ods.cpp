// Spreadsheets of OpenDocument. A cell has its value and its type as attributes, and within it the text that is shown.
#include "engine/data/cells.hpp"
#include "engine/data/formats/workbook.hpp"
#include "engine/data/text.hpp"

#include <algorithm>
#include <charconv>

namespace takt {
namespace {

std::size_t count_in(std::string_view digits) {
    std::uint32_t count = 1;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    return count;
}

/// `PT36H05M00.5S` in milliseconds.
std::optional<double> parse_period(std::string_view text) {
    const double sign = text.starts_with('-') ? -1 : 1;
    double ms = 0;
    for (std::size_t from = 0; (from = text.find_first_of("0123456789", from)) != text.npos;) {
        const std::size_t end = text.find_first_of("DHMS", from);
        const auto amount = parse_number(text.substr(from, end - from), '.');
        if (end == text.npos || !amount)
            return std::nullopt;
        ms += *amount * (text[end] == 'D' ? day_ms : text[end] == 'H' ? 3.6e6 : text[end] == 'M' ? 6e4 : 1e3);
        from = end;
    }
    return sign * ms;
}

class OdsListener : public XmlListener {
public:
    explicit OdsListener(WorkbookTable& table) : table_(table) {}

    void start(const XmlTag& tag) override {
        // The depths: document, body, spreadsheet, table. What lies deeper than a cell is its text, or a comment.
        if (tag.depth == 3) {
            in_spreadsheet_ = tag.name == "spreadsheet";
            is_spreadsheet = is_spreadsheet || in_spreadsheet_;
        } else if (tag.depth == 4) {
            wanted_ = in_spreadsheet_ && tag.name == "table" && table_.begin_sheet(tag["name"]);
            row_ = 1;
        } else if (cell_depth_ > 0) {
            start_within_cell(tag);
        } else if (wanted_ && tag.name == "table-row") {
            rows_repeated_ = count_in(tag["number-rows-repeated"]);
            column_ = 0;
        } else if (wanted_ && (tag.name == "table-cell" || tag.name == "covered-table-cell")) {
            start_cell(tag);
        }
    }

    void end(std::string_view name, int depth) override {
        if (depth == cell_depth_ + 1)
            in_paragraph_ = false;
        if (depth == cell_depth_) {
            const std::string text = cell();
            for (std::size_t n = 0; n < columns_repeated_ && !text.empty(); ++n)
                table_.set_cell(column_ + n, text);
            column_ += columns_repeated_;
            cell_depth_ = 0;
        } else if (wanted_ && cell_depth_ == 0 && name == "table-row") {
            table_.end_row(row_, rows_repeated_);
            row_ += rows_repeated_;
        }
    }

    void text(std::string_view piece) override {
        if (in_paragraph_)
            shown_ += piece;
    }

    bool is_spreadsheet = false;

private:
    void start_cell(const XmlTag& tag) {
        cell_depth_ = tag.depth;
        columns_repeated_ = count_in(tag["number-columns-repeated"]);
        type_ = tag["value-type"];
        value_ = tag[type_ == "date"      ? "date-value"
                     : type_ == "time"    ? "time-value"
                     : type_ == "boolean" ? "boolean-value"
                                          : "value"];
        shown_.clear();
    }

    void start_within_cell(const XmlTag& tag) {
        if (tag.depth == cell_depth_ + 1) {
            in_paragraph_ = tag.name == "p";
            text(shown_.empty() ? "" : "\n");
        } else if (tag.name == "s") {
            text(std::string(std::min<std::size_t>(count_in(tag["c"]), 16), ' '));
        } else if (tag.name == "tab" || tag.name == "line-break") {
            text(tag.name == "tab" ? "\t" : "\n");
        }
    }

    std::string cell() const {
        // A formula that fails has the value 0, and shows its error.
        if (type_ == "string" || value_.empty() ||
            (value_ == "0" && (shown_.starts_with('#') || shown_.starts_with("Err:"))))
            return std::string(trimmed(shown_));
        if (type_ == "boolean")
            return value_ == "true" ? "TRUE" : "FALSE";
        if (type_ == "time") {
            const auto ms = parse_period(value_);
            return !ms || parse_clock(shown_) == ms ? shown_ : clock_cell(*ms);
        }
        if (type_ == "date")
            return value_.starts_with("1899-12-30T") ? value_.substr(11) : value_;
        const auto number = parse_number(value_, '.');
        return number ? number_cell(*number) : shown_;
    }

    WorkbookTable& table_;
    bool in_spreadsheet_ = false;
    bool wanted_ = false;
    std::size_t row_ = 1;
    std::size_t column_ = 0;
    std::size_t rows_repeated_ = 1;
    std::size_t columns_repeated_ = 1;
    /// 0 outside a cell.
    int cell_depth_ = 0;
    bool in_paragraph_ = false;
    std::string type_;
    std::string value_;
    std::string shown_;
};

} // namespace

bool read_ods(Archive& archive, WorkbookTable& table) {
    OdsListener listener(table);
    if (archive.has("content.xml"))
        archive.read("content.xml", listener);
    return listener.is_spreadsheet;
}

} // namespace takt
