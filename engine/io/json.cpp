#include "engine/io/json.hpp"

#include "engine/model/problem.hpp"

#include <boost/iterator/iterator_adaptor.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace takt {
namespace {

constexpr std::size_t deepest_json = 16;
constexpr std::size_t most_json_values = 4'000'000;

struct LineCount {
    int reached = 1;
    /// The parser reads one character past a number, which may be the end of the line.
    int of_last_character = 1;
};

/// Counts lines as the parser reads, since the parser tells its position only for errors. It goes only
/// forward, so that no step passes by `increment`.
class CountingReader
    : public boost::iterator_adaptor<CountingReader, const char*, boost::use_default, boost::forward_traversal_tag> {
public:
    CountingReader(const char* at, LineCount& lines) : iterator_adaptor_(at), lines_(&lines) {}

    void increment() {
        lines_->of_last_character = lines_->reached;
        lines_->reached += *base_reference()++ == '\n';
    }

private:
    LineCount* lines_;
};

/// What people have most often done when the parser gives this cause.
std::string_view advice_for(std::string_view cause) {
    constexpr std::pair<std::string_view, std::string_view> advice[]{
        {"UTF-8", "Save the file as UTF-8."},
        {"unexpected end of input", "The file is empty or cut short."},
        {"U+000", "A closing quote may be missing."},
        {"backslash", R"(Write a backslash as \\, and paths with /.)"},
        {"invalid literal", "Text goes in straight double quotes, and there can be no comments."},
        {"'}'; expected string", "No comma may follow the last entry."},
        {"']'; expected '['", "No comma may follow the last entry."},
        {"number literal; expected string", "Write decimals with a point."},
        {"; expected '}'", "A comma or a bracket may be missing before this."},
        {"; expected ']'", "A comma or a bracket may be missing before this."}};
    const auto found = std::ranges::find_if(advice, [&](auto& entry) { return cause.find(entry.first) != cause.npos; });
    return found == std::end(advice) ? "" : found->second;
}

/// Receives the events of nlohmann's SAX interface.
class JsonBuilder {
public:
    Json root;
    LineCount lines;

    bool null() { return add(Json::Form::other, "null"); }
    bool boolean(bool value) { return add(Json::Form::other, fmt::to_string(value)); }
    bool number_integer(std::int64_t value) { return add(Json::Form::number, fmt::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(Json::Form::number, fmt::to_string(value)); }
    bool number_float(double, std::string spelling) {
        std::ranges::replace(spelling, ',', '.'); // The parser hands it over with the locale's decimal mark.
        return add(Json::Form::number, std::move(spelling));
    }
    bool string(std::string& text) { return add(Json::Form::text, text); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Json::Form::object); }
    bool start_array(std::size_t) { return open(Json::Form::list); }

    bool key(std::string& name) {
        key_ = name;
        return true;
    }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool end_object() {
        std::vector<std::pair<std::string_view, int>> keys;
        for (const Json& member : open_.back()->members)
            keys.emplace_back(member.key, member.line);
        std::ranges::sort(keys);
        if (const auto twice = std::ranges::adjacent_find(keys, {}, [](auto& key) { return key.first; });
            twice != keys.end())
            throw InputError(fmt::format(R"(line {}: the key "{}" is repeated; it first stands on line {})",
                                         twice[1].second, twice->first, twice->second));
        return end_array();
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
        // Of "[id] parse error at ...: while parsing ... - CAUSE; last read: ...", users need the cause.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
        const std::string_view advice =
            values_ == 0 && cause.starts_with("invalid literal") ? "A model begins with {." : advice_for(cause);
        refuse(fmt::format("not valid JSON: {}.{}{}", cause, advice.empty() ? "" : " ", advice));
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("line {}: {}", lines.of_last_character, cause));
    }

    Json& place(Json::Form form, std::string text) {
        if (++values_ > most_json_values)
            refuse(fmt::format("more values than the limit of {}", most_json_values));
        Json& value = open_.empty() ? root : open_.back()->members.emplace_back();
        value = {form, lines.of_last_character, std::exchange(key_, {}), std::move(text)};
        return value;
    }

    bool add(Json::Form form, std::string text) {
        place(form, std::move(text));
        return true;
    }

    bool open(Json::Form form) {
        if (open_.size() == deepest_json)
            refuse(fmt::format("nested more deeply than the limit of {}", deepest_json));
        open_.push_back(&place(form, {}));
        return true;
    }

    std::vector<Json*> open_;
    std::string key_;
    std::size_t values_ = 0;
};

} // namespace

const Json* Json::member(std::string_view name) const {
    const auto found = std::ranges::find(members, name, &Json::key);
    return found == members.end() ? nullptr : &*found;
}

Json parse_json(std::string_view source) {
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF"))
        throw InputError("line 1: the text is UTF-16. Save the file as UTF-8.");
    JsonBuilder builder;
    nlohmann::json::sax_parse(CountingReader(source.begin(), builder.lines),
                              CountingReader(source.end(), builder.lines), &builder);
    return std::move(builder.root);
}

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number_or_string(std::string_view text) {
    const bool plain = text.find_first_not_of("0123456789+-.eE") == std::string_view::npos && text != "-0" &&
                       nlohmann::json::accept(text);
    return plain ? std::string(text) : json_string(text);
}

Members& Members::add(std::string json) {
    members_.push_back(std::move(json));
    return *this;
}

Members& Members::add(std::string_view key, const std::string& json) {
    return json.empty() ? *this : add(json_string(key) + ": " + json);
}

Members& Members::text(std::string_view key, const std::string& text) {
    return text.empty() ? *this : add(key, json_string(text));
}

Members& Members::expression(std::string_view key, const std::string& text) {
    return text.empty() ? *this : add(key, json_number_or_string(text));
}

std::string Members::object() const {
    return fmt::format("{{{}}}", fmt::join(members_, ", "));
}

std::string Members::list() const {
    return fmt::format("[{}]", fmt::join(members_, ", "));
}

std::string Members::lines(std::string_view brackets, std::string_view indent) const {
    if (members_.empty())
        return "";
    const std::string separator = fmt::format(",\n  {}", indent);
    return fmt::format("{0}\n  {1}{2}\n{1}{3}", brackets[0], indent, fmt::join(members_, separator), brackets[1]);
}

} // namespace takt
