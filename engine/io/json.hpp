#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace takt {

/// A JSON value that remembers its line, the order of its members and the spelling of its numbers.
struct Json {
    enum class Form { number, text, object, list, other };

    Form form = Form::other;
    int line = 0;
    /// Under which it stands in an object.
    std::string key;
    std::string text;
    std::vector<Json> members;

    /// Null if there is none.
    const Json* member(std::string_view name) const;
};

/// Throws an InputError with the line, also for a repeated key or too many or too deeply nested values.
Json parse_json(std::string_view source);

std::string json_string(std::string_view text);

/// A number if `parse_json` would give the same text back for it, else a string.
std::string json_number_or_string(std::string_view text);

} // namespace takt
