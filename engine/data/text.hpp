#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace takt {

bool is_ascii(std::string_view text);

/// A form of the text that is the same in every letter case.
std::string folded(std::string_view text);

/// `Start Timestamp`, `start_timestamp` and `StartTimestamp` all become ` start timestamp `.
std::string header_words(std::string_view header);

/// Without the blanks at its ends, no-break spaces and NULs among them.
std::string_view trimmed(std::string_view text);

/// In quotes, and cut short if it is too long for a message.
std::string excerpt(std::string_view text);

/// Their excerpts, with commas between them, as far as a message has room.
std::string quoted_list(const std::vector<std::string>& texts);

} // namespace takt
