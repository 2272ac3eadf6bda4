#include "engine/data/formats/bytes.hpp"

#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/ucsdet.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace takt {
namespace {

constexpr std::size_t sample_size = 1 << 16;

bool is_plain(char byte) {
    return byte != 0 && (byte & 0x80) == 0;
}

/// ICU judges by the frequencies of letters, of which a table has few. So its certainty about UTF-8 counts for more
/// than any likeness to a language, and where it has nothing to go by the file is a Western spreadsheet's.
std::string encoding_of(std::string_view sample) {
    constexpr int merely_possible = 10;
    constexpr int valid_utf8 = 80;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** best_first = ucsdet_detectAll(detector.getAlias(), &count, &status);
    std::string encoding;
    for (const UCharsetMatch* match : std::span(best_first, count)) {
        const std::string_view name = ucsdet_getName(match, &status);
        const int confidence = ucsdet_getConfidence(match, &status);
        if (encoding.empty() ? confidence > merely_possible : name == "UTF-8" && confidence >= valid_utf8)
            encoding = name;
    }
    return encoding.empty() || encoding == "ISO-8859-1" ? "windows-1252" : encoding;
}

/// macOS stores an accent apart from its letter, which would make two names of one.
std::string composed(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    icu::StringByteSink<std::string> sink(&result, static_cast<std::int32_t>(text.size()));
    icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
    return result;
}

bool is_text(std::string_view text) {
    const std::string_view sample = trimmed(text).substr(0, sample_size);
    const auto is_control = [](unsigned char byte) { return byte < ' ' && !std::isspace(byte) && byte != '\x1B'; };
    // Any bytes make letters if they are taken in pairs, but no lines.
    const bool has_lines = sample.size() < 1000 || text.find_first_of("\r\n") != text.npos;
    return has_lines && !text.starts_with("%PDF-") &&
           50 * std::ranges::count_if(sample, is_control) <= std::ssize(sample);
}

} // namespace

std::string read_data_bytes(const std::filesystem::path& file, std::size_t enough) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(fmt::format("Cannot read {}: {}.", file.string(), cause));
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
        refuse(error.message());
    if (size > largest_data_file)
        throw InputError(fmt::format("{} is larger than the limit of {} MB.", file.string(), largest_data_file >> 20));
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.c_str(), "rbe"), gzclose);
    if (!stream)
        refuse(std::generic_category().message(errno));
    std::string bytes;
    bytes.reserve(std::min<std::uintmax_t>(size, enough));
    std::string piece(sample_size, '\0');
    for (int count = 0; bytes.size() < enough && (count = gzread(stream.get(), piece.data(), piece.size())) > 0;) {
        if (bytes.size() + count > largest_data_file)
            refuse_unpacked_size(file.filename().string());
        bytes.append(piece, 0, count);
    }
    int fault = Z_OK;
    gzerror(stream.get(), &fault);
    if (fault != Z_OK)
        refuse(fault == Z_ERRNO ? std::generic_category().message(errno) : "the packed file is damaged or cut short");
    return bytes;
}

DataFormat format_of(std::string_view bytes) {
    if (bytes.starts_with("PK\x03\x04"))
        return DataFormat::workbook;
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        return DataFormat::old_workbook;
    const std::string_view text = trimmed(bytes.substr(bytes.starts_with("\uFEFF") ? 3 : 0));
    constexpr std::array openings{"<?xml", "<!", "<log", "<html"};
    const bool is_xml = std::ranges::any_of(openings, [&](const char* opening) { return text.starts_with(opening); });
    return is_xml ? DataFormat::xml : DataFormat::text;
}

std::string decoded_text(std::string bytes, std::string_view source) {
    if (const std::size_t telling = std::ranges::find_if_not(bytes, is_plain) - bytes.begin(); telling < bytes.size()) {
        // The sample begins a little before the first byte that says anything about the encoding.
        const std::string encoding = encoding_of(std::string_view(bytes).substr(telling / 256 * 256, sample_size));
        std::string text;
        icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), encoding.c_str()).toUTF8String(text);
        bytes = composed(std::string_view(text).substr(text.starts_with("\uFEFF") ? 3 : 0));
    }
    if (!is_text(bytes))
        refuse_unknown_kind(source);
    return bytes;
}

void refuse_unknown_kind(std::string_view source) {
    throw InputError(fmt::format("{} is not a kind of file that Takt can import. It reads tables and event logs as "
                                 "CSV, .xlsx, .ods or .xes, job shops as text, and GPSS programs, each also gzipped.",
                                 source));
}

void refuse_unpacked_size(std::string_view source) {
    throw InputError(fmt::format("{} unpacks to more than the limit of {} MB.", source, largest_data_file >> 20));
}

} // namespace takt
