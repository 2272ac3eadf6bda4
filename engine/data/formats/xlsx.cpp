// Workbooks of ECMA-376. A date or a time is a count of days there, which only the cell's format tells from a number.
#include "engine/data/cells.hpp"
#include "engine/data/formats/workbook.hpp"
#include "engine/data/text.hpp"

#include <charconv>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <utility>

namespace takt {
namespace {

enum class Shown { number, date, hours_and_minutes, clock, elapsed };

std::size_t index_in(std::string_view digits) {
    std::uint32_t index = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), index);
    return index;
}

Shown shown_by_code(std::string_view code) {
    std::string letters;
    for (std::size_t n = 0; n < code.size(); ++n) {
        if (code[n] == '"' || code[n] == '[') {
            const std::size_t end = std::min(code.find(code[n] == '"' ? '"' : ']', n + 1), code.size());
            if (code[n] == '[' && end > n + 1 && code.find_first_not_of("hHmMsS", n + 1) == end)
                return Shown::elapsed;
            n = end;
        } else if (code[n] == '\\' || code[n] == '_' || code[n] == '*') {
            ++n;
        } else {
            letters += code[n];
        }
    }
    letters = folded(letters);
    const auto has = [&](const char* any) { return letters.find_first_of(any) != letters.npos; };
    if (letters.starts_with("general") || letters.starts_with("standard"))
        return Shown::number;
    return has("dy")  ? Shown::date
           : has("s") ? Shown::clock
           : has("h") ? Shown::hours_and_minutes
           : has("m") ? Shown::date
                      : Shown::number;
}

/// The formats that have only a number, by part 1, 18.8.30. Those from 27 to 36 and 50 to 58 are East Asian.
Shown shown_by_number(std::size_t id) {
    if (id == 18 || id == 20)
        return Shown::hours_and_minutes;
    if (id == 19 || id == 21 || id == 32 || id == 33 || id == 45 || id == 47)
        return Shown::clock;
    if (id == 46)
        return Shown::elapsed;
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Shown::date : Shown::number;
}

/// For the parts that say everything in their attributes.
class TagListener : public XmlListener {
public:
    explicit TagListener(std::function<void(const XmlTag&)> take) : take_(std::move(take)) {}
    void start(const XmlTag& tag) override { take_(tag); }

private:
    std::function<void(const XmlTag&)> take_;
};

/// Gathers the text of a cell or a shared string from its runs, without the hints at how to pronounce it.
class RichTextListener : public XmlListener {
public:
    void start(const XmlTag& tag) override {
        in_hint_ = in_hint_ || tag.name == "rPh";
        into_ = tag.name == "f" ? &formula_ : (tag.name == "t" || tag.name == "v") && !in_hint_ ? &text_ : nullptr;
    }
    void end(std::string_view name, int /*depth*/) override {
        in_hint_ = in_hint_ && name != "rPh";
        into_ = nullptr;
        if (name == "si" || name == "c") {
            take(text_, formula_);
            text_.clear();
            formula_.clear();
        }
    }
    void text(std::string_view piece) override {
        if (into_)
            *into_ += piece;
    }

private:
    virtual void take(const std::string& text, const std::string& formula) = 0;

    std::string text_;
    std::string formula_;
    std::string* into_ = nullptr;
    bool in_hint_ = false;
};

struct SharedStrings : RichTextListener {
    void take(const std::string& text, const std::string& /*formula*/) override { texts.add(text); }

    Column texts{""};
};

/// What the sheets of a workbook share.
struct Book {
    SharedStrings strings;
    std::vector<Shown> styles;
    /// The day that is counted as 0.
    std::chrono::sys_days origin = std::chrono::year(1899) / 12 / 30;

    std::string cell(double number, Shown shown) const {
        // A clock with no date can hide one, and a date with no days is a clock.
        const bool is_date = shown == Shown::date ? number >= 1 : shown != Shown::elapsed && number > 10'000;
        if (shown == Shown::number || std::abs(number) > 2e6)
            return number_cell(number);
        const double ms = std::round(number * day_ms);
        if (!is_date)
            return clock_cell(ms, shown != Shown::hours_and_minutes);
        const auto days = static_cast<int>(ms / day_ms);
        const double clock = ms - days * day_ms;
        const std::string date = date_text(origin + std::chrono::days(days));
        return clock == 0 ? date : date + ' ' + clock_cell(clock, false);
    }
};

class SheetListener : public RichTextListener {
public:
    SheetListener(const Book& book, WorkbookTable& table) : book_(book), table_(table) {}

    void start(const XmlTag& tag) override {
        RichTextListener::start(tag);
        if (tag.name == "row") {
            row_ = tag["r"].empty() ? row_ + 1 : index_in(tag["r"]);
            column_ = 0;
        } else if (tag.name == "c") {
            std::size_t column = 0;
            for (const char letter : tag["r"].substr(0, 4))
                column = letter >= 'A' && letter <= 'Z' ? column * 26 + (letter - 'A' + 1) : column;
            column_ = column > 0 ? column : column_ + 1;
            type_ = tag["t"];
            style_ = index_in(tag["s"]);
        }
    }
    void end(std::string_view name, int depth) override {
        RichTextListener::end(name, depth);
        if (name == "row")
            table_.end_row(row_);
    }

private:
    void take(const std::string& text, const std::string& formula) override {
        table_.set_cell(column_ - 1, cell(text, formula));
    }

    std::string cell(const std::string& text, const std::string& formula) const {
        // A program that writes formulas may leave them without results. They must not pass for empty cells.
        if (text.empty())
            return formula.empty() || type_ == "str" ? "" : '=' + formula;
        if (type_ == "s")
            return index_in(text) < book_.strings.texts.size() ? std::string(book_.strings.texts[index_in(text)])
                                                               : "#REF!";
        if (type_ == "b")
            return text == "0" ? "FALSE" : "TRUE";
        const auto number = type_.empty() || type_ == "n" ? parse_number(text, '.') : std::nullopt;
        return number ? book_.cell(*number, style_ < book_.styles.size() ? book_.styles[style_] : Shown::number) : text;
    }

    const Book& book_;
    WorkbookTable& table_;
    std::size_t row_ = 0;
    /// From 1.
    std::size_t column_ = 0;
    std::string type_;
    std::size_t style_ = 0;
};

/// The parts that a part refers to, both by their ids and by the last word of their types.
std::map<std::string, std::string> related_parts(Archive& archive, const std::filesystem::path& part) {
    std::map<std::string, std::string> parts;
    const std::filesystem::path folder = part.parent_path();
    TagListener listener([&](const XmlTag& tag) {
        if (tag.name != "Relationship" || parts.size() > 100'000)
            return;
        const std::string target = (folder / tag["Target"]).lexically_normal().relative_path().string();
        parts[std::string(tag["Id"])] = parts[std::string(tag["Type"].substr(tag["Type"].rfind('/') + 1))] = target;
    });
    if (const std::string list = folder / "_rels" / (part.filename().string() + ".rels"); archive.has(list))
        archive.read(list, listener);
    return parts;
}

std::vector<Shown> read_styles(Archive& archive, const std::string& part) {
    std::map<std::size_t, Shown> own_formats;
    std::vector<Shown> styles;
    std::string list;
    TagListener listener([&](const XmlTag& tag) {
        const std::size_t id = index_in(tag["numFmtId"]);
        if (tag.depth == 2)
            list = tag.name;
        else if (list == "numFmts" && id < 65'536)
            own_formats[id] = shown_by_code(tag["formatCode"]);
        else if (list == "cellXfs" && tag.name == "xf")
            styles.push_back(own_formats.contains(id) ? own_formats[id] : shown_by_number(id));
    });
    archive.read(part, listener);
    return styles;
}

} // namespace

bool read_xlsx(Archive& archive, WorkbookTable& table) {
    const std::string main_part = related_parts(archive, {})["officeDocument"];
    if (!main_part.ends_with("workbook.xml"))
        return false;
    auto parts = related_parts(archive, main_part);
    Book book;
    bool is_prepared = false;
    TagListener listener([&](const XmlTag& tag) {
        if (tag.name == "workbookPr" && (tag["date1904"] == "1" || tag["date1904"] == "true"))
            book.origin = std::chrono::year(1904) / 1 / 1;
        const bool hidden = !tag["state"].empty() && tag["state"] != "visible";
        if (tag.name != "sheet" || !table.begin_sheet(tag["name"], hidden))
            return;
        if (!std::exchange(is_prepared, true)) {
            if (archive.has(parts["sharedStrings"]))
                archive.read(parts["sharedStrings"], book.strings);
            if (archive.has(parts["styles"]))
                book.styles = read_styles(archive, parts["styles"]);
        }
        SheetListener cells(book, table);
        archive.read(parts[std::string(tag["id"])], cells);
    });
    archive.read(main_part, listener);
    return true;
}

} // namespace takt
