#include "engine/study/goal.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// The source of a part, with the parentheses that the parser left outside it.
std::string source_of(const Syntax& syntax, std::string_view source) {
    std::string text(source.substr(syntax.begin, syntax.end - syntax.begin));
    int depth = 0;
    int lowest = 0;
    char closer = 0;
    for (const char c : text) {
        if (closer != 0)
            closer = c == closer ? 0 : closer;
        else if (c == '[' || c == '"')
            closer = c == '[' ? ']' : '"';
        else
            lowest = std::min(lowest, depth += (c == '(') - (c == ')'));
    }
    return std::string(-lowest, '(') + text + std::string(depth - lowest, ')');
}

void add_constraints(const Syntax& syntax, std::string_view source, std::vector<Constraint>& constraints) {
    const std::string& word = syntax.word;
    const bool is_call = syntax.form == Syntax::Form::call;
    if (is_call && word == "and") {
        for (const Syntax& part : syntax.arguments)
            add_constraints(part, source, constraints);
        return;
    }
    if (!is_call || (word != "<" && word != "<=" && word != ">" && word != ">=" && word != "=="))
        throw ExpressionError("compare two sides, as in Calls.within_target >= 0.8");
    const std::string left = source_of(syntax.arguments[0], source);
    const std::string gap = fmt::format("(({}) - ({}))", left, source_of(syntax.arguments[1], source));
    constraints.push_back({source_of(syntax, source), left,
                           (word == "=="     ? "-abs"
                            : word[0] == '<' ? "-"
                                             : "") +
                               gap,
                           word.size() == 1});
}

} // namespace

SearchRange parse_range(std::string_view text) {
    const auto [name, value] = parse_setting(text);
    const std::size_t dots = value.text.find("..");
    const auto low = parse_number<std::int32_t>(value.text.substr(0, dots));
    const auto high = dots == std::string::npos ? low : parse_number<std::int32_t>(value.text.substr(dots + 2));
    if (!low || !high || *high < *low)
        throw InputError(
            fmt::format(R"({}: "{}" is not a rising range of whole numbers, such as 40..60)", name, value.text));
    return {name, *low, *high};
}

std::vector<Constraint> parse_constraints(std::string_view text) {
    std::vector<Constraint> constraints;
    try {
        add_constraints(parse_expression(text), text, constraints);
    } catch (const ExpressionError& error) {
        throw InputError(fmt::format(R"(constraint "{}": {})", text, error.what()));
    }
    return constraints;
}

} // namespace takt
