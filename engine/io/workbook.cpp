#include "engine/io/workbook.hpp"

#include "engine/data/formats/archive.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <limits>
#include <memory>
#include <sys/mman.h>

namespace takt {
namespace {

/// The comment at the end of the zip file, which spreadsheets neither show nor keep.
constexpr std::string_view workbook_signature = "Written by Takt";

/// Cut at the end of a character to what a cell can hold.
std::string cell_text(std::string text) {
    // XML has no place for U+FFFE and U+FFFF.
    for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        for (std::size_t at = 0; (at = text.find(forbidden, at)) != std::string::npos;)
            text.replace(at, 3, "\uFFFD");
    constexpr std::size_t longest = 32'767;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        --length;
    text.resize(length);
    return text;
}

class WorksheetWriter {
public:
    explicit WorksheetWriter(lxw_workbook& book)
        : book_(book), heading_(heading()), share_(shown_as("0.0%")), large_(shown_as("0.00")),
          small_(shown_as("0.0000")) {}

    void add(const Worksheet& sheet) const {
        lxw_worksheet* page = workbook_add_worksheet(&book_, sheet.name.c_str());
        if (!page)
            throw OutputError(fmt::format(R"(a workbook cannot have the sheet "{}")", sheet.name));
        const Sheet& table = sheet.table;
        for (std::size_t column = 0; column < table.header.size(); ++column) {
            worksheet_set_column(page, column, column, width_of(table, column), nullptr);
            worksheet_write_string(page, 0, column, cell_text(table.header[column]).c_str(), heading_);
        }
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
                const Cell& cell = table.rows[row][column];
                if (const auto* text = std::get_if<std::string>(&cell))
                    worksheet_write_string(page, row + 1, column, cell_text(*text).c_str(), nullptr);
                else if (const double number = std::get<double>(cell); std::isfinite(number))
                    worksheet_write_number(page, row + 1, column, number,
                                           sheet.is_share && sheet.is_share(row, column) ? share_ : style_of(number));
            }
        }
        worksheet_freeze_panes(page, 1, sheet.leading_columns);
        worksheet_autofilter(page, 0, 0, table.rows.size(), table.header.size() - 1);
    }

private:
    lxw_format* heading() const {
        lxw_format* style = workbook_add_format(&book_);
        format_set_bold(style);
        format_set_bg_color(style, 0xE8ECF2);
        return style;
    }

    lxw_format* shown_as(const char* pattern) const {
        lxw_format* style = workbook_add_format(&book_);
        format_set_num_format(style, pattern);
        return style;
    }

    /// A cell has every digit, and shows a few.
    lxw_format* style_of(double number) const {
        const double size = std::abs(number);
        return number == std::round(number) || size < 0.001 ? nullptr : size < 1 ? small_ : large_;
    }

    static double width_of(const Sheet& table, std::size_t column) {
        constexpr std::size_t filter_button = 4;
        std::size_t width = text_width(table.header[column]) + filter_button;
        for (const Cells& row : table.rows)
            if (column < row.size() && std::holds_alternative<std::string>(row[column]))
                width = std::max(width, text_width(std::get<std::string>(row[column])) + 1);
        return static_cast<double>(std::clamp<std::size_t>(width, 11, 70));
    }

    lxw_workbook& book_;
    lxw_format* heading_;
    lxw_format* share_;
    lxw_format* large_;
    lxw_format* small_;
};

/// The library does not notice when its temporary files are cut short, and packs up what there is.
bool is_whole_workbook(std::string_view bytes, std::size_t sheets) {
    struct : XmlListener {
        void start(const XmlTag&) override {}
    } nobody;
    try {
        Archive archive(bytes, "");
        for (const char* part :
             {"[Content_Types].xml", "_rels/.rels", "xl/_rels/workbook.xml.rels", "xl/workbook.xml",
              "xl/sharedStrings.xml", "xl/styles.xml", "xl/theme/theme1.xml", "docProps/app.xml", "docProps/core.xml"})
            archive.read(part, nobody);
        for (std::size_t sheet = 1; sheet <= sheets; ++sheet)
            archive.read(fmt::format("xl/worksheets/sheet{}.xml", sheet), nobody);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

std::string workbook_bytes(const std::vector<Worksheet>& sheets, const std::filesystem::path& path) {
    const auto failure = [&](const std::string& cause) {
        return OutputError(fmt::format("cannot write {}: {}", path.string(), cause));
    };
    // The library writes only to a file that has a name.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> memory(::fdopen(::memfd_create("workbook", MFD_CLOEXEC), "r"),
                                                                 std::fclose);
    if (!memory)
        throw failure(std::generic_category().message(errno));
    const std::string name = path_of_descriptor(::fileno(memory.get()));
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book(workbook_new(name.c_str()), lxw_workbook_free);
    if (!book)
        throw std::bad_alloc();
    const WorksheetWriter writer(*book);
    for (const Worksheet& sheet : sheets)
        writer.add(sheet);

    if (const lxw_error error = workbook_close(book.release()); error != LXW_NO_ERROR)
        throw failure(fmt::format("{} Is /tmp full?", lxw_strerror(error)));
    std::string bytes = read_file(name, std::numeric_limits<std::size_t>::max());
    if (!is_whole_workbook(bytes, sheets.size()))
        throw failure("the workbook came out damaged. Is /tmp full?");

    // A zip file ends in the length of its comment, in two bytes, and then the comment.
    bytes[bytes.size() - 2] = static_cast<char>(workbook_signature.size());
    return bytes.append(workbook_signature);
}

bool is_own_workbook(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string end(workbook_signature.size(), ' ');
    file.seekg(-std::ssize(end), std::ios::end).read(end.data(), std::ssize(end));
    return end == workbook_signature;
}

} // namespace takt
