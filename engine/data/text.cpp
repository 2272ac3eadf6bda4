#include "engine/data/text.hpp"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>

namespace takt {

bool is_ascii(std::string_view text) {
    char bits = 0;
    for (const char byte : text)
        bits |= byte;
    return (bits & 0x80) == 0;
}

std::string folded(std::string_view text) {
    std::string result;
    if (is_ascii(text)) {
        for (const char letter : text)
            result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        return result;
    }
    return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(result);
}

std::string header_words(std::string_view header) {
    std::string words = " ";
    unsigned char previous = ' ';
    for (const unsigned char letter : header) {
        const bool parts = std::ispunct(letter) || std::isspace(letter);
        if (!words.ends_with(' ') && (parts || (std::islower(previous) && std::isupper(letter))))
            words += ' ';
        if (!parts)
            words += static_cast<char>(letter);
        previous = letter;
    }
    return folded(words.ends_with(' ') ? words : words + ' ');
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break_space = "\u00A0";
    const auto blank = [](unsigned char byte) { return byte <= ' '; };
    while (!text.empty() && (blank(text.front()) || text.starts_with(no_break_space)))
        text.remove_prefix(blank(text.front()) ? 1 : no_break_space.size());
    while (!text.empty() && (blank(text.back()) || text.ends_with(no_break_space)))
        text.remove_suffix(blank(text.back()) ? 1 : no_break_space.size());
    return text;
}

std::string excerpt(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 60);
    while (size > 0 && size < text.size() && U8_IS_TRAIL(text[size]))
        --size;
    std::string shown(text.substr(0, size));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return fmt::format("\"{}{}\"", shown, size < text.size() ? "…" : "");
}

std::string quoted_list(const std::vector<std::string>& texts) {
    std::string list;
    for (const std::string& text : texts) {
        if (list.size() > 400)
            return list + " and more";
        list += (list.empty() ? "" : ", ") + excerpt(text);
    }
    return list;
}

} // namespace takt
