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

/// Builds an object or a list from members that are already JSON.
class Members {
public:
    Members& add(std::string json);
    /// Empty JSON or text stands for a default, which is left out.
    Members& add(std::string_view key, const std::string& json);
    Members& text(std::string_view key, const std::string& text);
    Members& expression(std::string_view key, const std::string& text);

    std::string object() const;
    std::string list() const;
    std::string object_if_any() const { return members_.empty() ? "" : object(); }
    std::string list_if_any() const { return members_.empty() ? "" : list(); }
    /// A member a line, between the two `brackets`; nothing if there is no member.
    std::string lines(std::string_view brackets, std::string_view indent = "  ") const;

private:
    std::vector<std::string> members_;
};

} // namespace takt
