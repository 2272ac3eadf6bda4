#include "engine/study/goal.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// The parentheses that a piece of source closes without having opened them, and those that it leaves open.
std::pair<int, int> unmatched_in(std::string_view text) {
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
    return {-lowest, depth - lowest};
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
    const int direction = word == "==" ? 0 : word[0] == '<' ? -1 : 1;
    const std::string slack = direction == 0 ? "-abs" + gap : direction < 0 ? '-' + gap : gap;
    constraints.push_back({source_of(syntax, source), left, slack, word.size() == 1, direction});
}

} // namespace

std::string source_of(const Syntax& part, std::string_view source) {
    const std::string text(source.substr(part.begin, part.end - part.begin));
    const auto [closed, opened] = unmatched_in(text);
    return std::string(closed, '(') + text + std::string(opened, ')');
}

void replace_part(std::string& source, const Syntax& part, const std::string& name) {
    const auto [closed, opened] = unmatched_in(std::string_view(source).substr(part.begin, part.end - part.begin));
    source.replace(part.begin, part.end - part.begin,
                   std::string(std::max(opened - closed, 0), '(') + name +
                       std::string(std::max(closed - opened, 0), ')'));
}

std::int64_t SearchRange::steps() const {
    return static_cast<std::int64_t>((high - low) / step * (1 + 1e-15) + 1e-9);
}

std::string SearchRange::value(std::int64_t steps) const {
    const double value = low + static_cast<double>(steps) * step;
    return fmt::format("{:.12g}", std::abs(value) < 1e-9 * step ? 0 : value);
}

SearchRange parse_range(std::string_view text) {
    constexpr double most_steps = 1e10;
    const auto [name, value] = parse_setting(text);
    const std::string_view range = value.text;
    const std::size_t colon = range.find(':');
    const std::size_t dots = range.substr(0, colon).find("..");
    const auto low = parse_number<double>(range.substr(0, std::min(dots, colon)));
    const auto high =
        dots == std::string_view::npos ? low : parse_number<double>(range.substr(0, colon).substr(dots + 2));
    const auto step = colon == std::string_view::npos ? 1.0 : parse_number<double>(range.substr(colon + 1));
    const auto refuse = [&, &name = name](std::string_view cause) {
        throw InputError(fmt::format(R"({}: "{}" {})", name, range, cause));
    };
    if (!low || !high || !step || *step <= 0 || *high < *low)
        refuse("is not a rising range such as 1..5 or 0.5..0.9:0.1");
    if ((*high - *low) / *step > most_steps)
        refuse("has more than the limit of 10,000,000,000 steps");
    SearchRange found{name, *low, *high, *step};
    const bool ends_on_a_step = found.value(found.steps()) == fmt::format("{:.12g}", *high + 0.0);
    if (!ends_on_a_step && (found.steps() == 0 || colon == std::string_view::npos))
        refuse("needs a smaller step, as in 0.5..0.9:0.1");
    return found;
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
