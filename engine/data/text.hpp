#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace takt {

inline constexpr std::uintmax_t largest_data_file = 512 << 20;

/// A data file as composed UTF-8 without a byte-order mark. Throws InputError.
std::string read_data_text(const std::filesystem::path& file);

/// A form of the text that is the same in every letter case.
std::string folded(std::string_view text);

/// Without the blanks at its ends, no-break spaces and NULs among them.
std::string_view trimmed(std::string_view text);

/// In quotes, and cut short if it is too long for a message.
std::string excerpt(std::string_view text);

} // namespace takt
