#include "engine/import/gpss/source_text.hpp"

#include "engine/data/formats/bytes.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <vector>

namespace takt::gpss {
namespace {

constexpr std::string_view rtf_opening = "{\\rtf";

/// As much of RTF as a plain editor writes: text, paragraphs, tabs, and fonts with their code pages.
class RtfReader {
public:
    explicit RtfReader(std::string_view document) : rest_(document) {}

    /// False if the document is cut short.
    bool read() {
        while (!rest_.empty()) {
            const char byte = take();
            if (byte == '{') {
                groups_.push_back(groups_.back());
            } else if (byte == '}') {
                flush();
                groups_.pop_back();
                if (groups_.size() == 1)
                    return true;
            } else if (byte == '\\') {
                read_control();
            } else if (byte != '\r' && byte != '\n') {
                add(byte);
            }
        }
        return false;
    }

    std::string text() const {
        std::string utf8;
        return text_.toUTF8String(utf8);
    }

private:
    struct Group {
        bool is_hidden = false;
        int font = 0;
        /// How many bytes follow a Unicode character, for readers that do not know it.
        int stand_ins = 1;
    };

    char take() {
        const char byte = rest_.empty() ? '\n' : rest_.front();
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
        return byte;
    }

    int take_number(std::size_t most_digits, int base) {
        int number = 0;
        const std::string_view digits = rest_.substr(0, most_digits);
        rest_.remove_prefix(std::from_chars(digits.begin(), digits.end(), number, base).ptr - digits.begin());
        return number;
    }

    void read_control() {
        const std::string_view word = rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        if (word.empty())
            return read_symbol(take());
        rest_.remove_prefix(word.size());
        const int number = take_number(10, 10);
        rest_.remove_prefix(rest_.starts_with(' ') ? 1 : 0);
        flush();
        obey(word, number);
    }

    void read_symbol(char symbol) {
        if (symbol == '*')
            groups_.back().is_hidden = true;
        else if (symbol == '\'')
            add(static_cast<char>(take_number(2, 16)));
        else
            add(symbol == '~' ? ' ' : symbol);
    }

    void obey(std::string_view word, int number) {
        static constexpr std::array hidden{"fonttbl", "colortbl", "stylesheet", "info", "pict", "object"};
        static const std::map<int, int> charsets{{0, 1252},   {128, 932},  {129, 949},  {134, 936},
                                                 {136, 950},  {161, 1253}, {162, 1254}, {177, 1255},
                                                 {178, 1256}, {186, 1257}, {204, 1251}, {238, 1250}};
        Group& group = groups_.back();
        if (std::ranges::contains(hidden, word)) {
            group.is_hidden = true;
        } else if (word == "par" || word == "line") {
            add('\n');
        } else if (word == "tab") {
            add('\t');
        } else if (word == "f") {
            group.font = number;
        } else if (word == "fcharset" && charsets.contains(number)) {
            pages_[group.font] = charsets.at(number);
        } else if (word == "ansicpg") {
            usual_page_ = number;
        } else if (word == "uc") {
            group.stand_ins = number;
        } else if (word == "u" && !group.is_hidden) {
            text_.append(static_cast<char16_t>(number));
            skipped_ = group.stand_ins;
        }
    }

    void add(char byte) {
        if (skipped_ > 0)
            --skipped_;
        else if (!groups_.back().is_hidden)
            pending_ += byte;
    }

    void flush() {
        if (pending_.empty())
            return;
        const auto page = pages_.find(groups_.back().font);
        const std::string encoding = fmt::format("windows-{}", page == pages_.end() ? usual_page_ : page->second);
        const auto size = static_cast<std::int32_t>(pending_.size());
        const icu::UnicodeString piece(pending_.data(), size, encoding.c_str());
        text_ += piece.isBogus() ? icu::UnicodeString(pending_.data(), size, "windows-1252") : piece;
        pending_.clear();
    }

    std::string_view rest_;
    std::vector<Group> groups_{1};
    /// By font.
    std::map<int, int> pages_;
    int usual_page_ = 1252;
    int skipped_ = 0;
    /// In the present font's code page.
    std::string pending_;
    icu::UnicodeString text_;
};

} // namespace

bool is_world_file(std::string_view bytes) {
    return bytes.substr(0, 8).contains('\0') && bytes.contains(rtf_opening);
}

std::string source_text(std::string bytes, std::string_view file_name) {
    if (!is_world_file(bytes) && !bytes.starts_with(rtf_opening))
        return decoded_text(std::move(bytes), file_name);
    RtfReader reader(std::string_view(bytes).substr(bytes.find(rtf_opening)));
    if (!reader.read())
        throw InputError(fmt::format("{} is damaged or cut short.", file_name));
    return reader.text();
}

} // namespace takt::gpss
