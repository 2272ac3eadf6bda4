#include "engine/edit/literals.hpp"

#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/expression/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

/// The word at that place in the draw's usage, as in `lognormal(mean, sd)`.
std::string argument_role(const Syntax& call, std::size_t argument) {
    if (call.word == "±")
        return argument == 0 ? "mean" : "spread";
    const auto draws = draw_words();
    const auto draw = std::ranges::find(draws, call.word, &Word::name);
    if (draw == draws.end() || draw->usage.contains("..."))
        return {};
    std::string_view rest = draw->usage;
    for (std::size_t n = 0; n <= argument; ++n)
        rest.remove_prefix(std::min(rest.size() - 1, rest.find_first_of("( ")) + (rest.size() > 1));
    return std::string(rest.substr(0, rest.find_first_of(",)")));
}

void collect_literals(const Syntax& syntax, std::optional<TimeUnit> written, std::string role, TimeUnit unit,
                      std::vector<Literal>& found) {
    if (syntax.form == Syntax::Form::number) {
        written = syntax.unit ? syntax.unit : written;
        found.push_back({syntax.begin, syntax.end, convert(syntax.number, written.value_or(unit), unit),
                         std::move(role), written.has_value()});
    }
    // In `54 ± 6 s` the unit is that of both numbers.
    const auto shared = syntax.word == "±" && !syntax.arguments.empty() ? syntax.arguments.back().unit : std::nullopt;
    for (std::size_t n = 0; n < syntax.arguments.size(); ++n)
        collect_literals(syntax.arguments[n], shared, argument_role(syntax, n), unit, found);
}

} // namespace

std::vector<Literal> literals_in(std::string_view expression, TimeUnit unit) {
    std::vector<Literal> found;
    try {
        collect_literals(parse_expression(expression), std::nullopt, {}, unit, found);
    } catch (const ExpressionError&) {
        return {};
    }
    return found;
}

std::string extract_parameter(Model& model, std::string expression, std::size_t literal, std::string_view words) {
    const std::vector<Literal> literals = literals_in(expression, model.unit);
    const Literal& chosen = literals.at(literal);
    Names taken = names_in(model);
    for (const auto& vocabulary : {builtin_words(), draw_words(), function_words()})
        for (const Word& word : vocabulary)
            taken.emplace(word.name);
    const std::string name =
        fresh_name(taken, identifier(fmt::format("{} {}", words, literals.size() > 1 ? chosen.role : "")));
    model.parameters.set(name, chosen.value);
    // A parameter has no unit, and units do not mix with plain numbers, so the others lose theirs too.
    for (const Literal& each : literals | std::views::reverse)
        if (&each == &chosen || (chosen.has_unit && each.has_unit))
            expression.replace(each.begin, each.end - each.begin,
                               &each == &chosen ? spelled(name) : fmt::to_string(each.value));
    return expression;
}

} // namespace takt
