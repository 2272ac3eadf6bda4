#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// From a file to its text. Everything here throws InputError.
namespace takt {

/// Of a file, and of what it unpacks to.
inline constexpr std::uintmax_t largest_data_file = 512 << 20;

/// Unpacked, if the file is gzipped. It stops once it has `enough`.
std::string read_data_bytes(const std::filesystem::path& file, std::size_t enough = largest_data_file + 1);

enum class DataFormat { text, xml, workbook, old_workbook };

DataFormat format_of(std::string_view bytes);

/// As composed UTF-8 without a byte-order mark. `source` is the file's name, for messages.
std::string decoded_text(std::string bytes, std::string_view source);

[[noreturn]] void refuse_unknown_kind(std::string_view source);
[[noreturn]] void refuse_unpacked_size(std::string_view source);

} // namespace takt
