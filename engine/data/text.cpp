#include "engine/data/text.hpp"

#include "engine/model/problem.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <fstream>

namespace takt {
namespace {

bool is_ascii(std::string_view text) {
    char bits = 0;
    for (const char byte : text)
        bits |= byte;
    return (bits & 0x80) == 0;
}

/// Spreadsheets mark Unicode, and otherwise save UTF-8 or Windows-1252.
std::string decoded(const std::string& bytes) {
    const auto size = static_cast<std::int32_t>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark = 0;
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), size, &status);
    if (!encoding)
        encoding = status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
    std::string text;
    icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
    return text;
}

/// macOS stores an accent apart from its letter, which would make two names of one.
std::string composed(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    icu::StringByteSink<std::string> sink(&result, static_cast<std::int32_t>(text.size()));
    icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
    return result;
}

} // namespace

std::string read_data_text(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
        throw InputError(fmt::format("Cannot read {}: {}.", file.string(), error.message()));
    if (size > largest_data_file)
        throw InputError(fmt::format("{} is larger than the limit of {} MB.", file.string(), largest_data_file >> 20));
    std::string text(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size)))
        throw InputError(fmt::format("Cannot read {}: {}.", file.string(), std::generic_category().message(errno)));
    if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError(fmt::format("{} is a workbook or an archive. Save the sheet as CSV.", file.string()));
    if (is_ascii(text))
        return text;
    text = decoded(text);
    return composed(text);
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

} // namespace takt
