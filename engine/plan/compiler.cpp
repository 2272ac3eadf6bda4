#include "engine/plan/compiler.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/model/kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt::inline core {
namespace {

void check_reach(const Usage& usage, const Term& term, Rules::Reach reach) {
    using enum Rules::Reach;
    if (reach == constant && term.op != Op::constant)
        throw ExpressionError("it must be a fixed number, made of numbers and parameters");
    if (reach < condition && usage.entity)
        throw ExpressionError("it reads an entity, but there is none when this is worked out");
    if (reach == level && usage.clock)
        throw ExpressionError("it cannot follow the clock. Use a schedule.");
    if (reach == level && usage.draws)
        throw ExpressionError("it may not draw. Draw the value into a variable.");
    if (reach == condition && usage.draws)
        throw ExpressionError("a condition may not draw, as it is read again and again. Draw into an attribute with "
                              "set, or use random routing.");
    if (reach != setup && usage.reads(Source::last_type))
        throw ExpressionError("only a setup time can read last_type");
}

void check_values(Term& term, std::string_view text, const Rules& rules) {
    if (rules.whole && term.op == Op::constant && std::isfinite(term.value)) {
        if (!is_nearly_whole(term.value))
            throw ExpressionError(fmt::format("it must be a whole number, not {}", term.value));
        term.value = std::round(term.value);
    }
    const auto range = range_of(term);
    if (!range || range->low >= rules.least)
        return;
    const std::string bound = rules.least == 0 ? "negative" : fmt::format("below {}", rules.least);
    throw ExpressionError(term.op == Op::constant ? fmt::format("it must not be {}, but is {}", bound, term.value)
                                                  : fmt::format("{} could be {}", text, bound));
}

bool is_continuous_draw(const Term& term) {
    if (term.op != Op::draw || !term.arguments.empty() || term.family >= Family::poisson)
        return false;
    const Range range = Distribution{term.family, term.constants}.range();
    return range.low < range.high;
}

} // namespace

void Compiler::error(const Place& place, std::string message) {
    problems_.push_back({Problem::Severity::error, place, std::move(message)});
}

void Compiler::warn(const Place& place, std::string message) {
    problems_.push_back({Problem::Severity::warning, place, std::move(message)});
}

bool Compiler::failed() const {
    return std::ranges::count(problems_, Problem::Severity::error, &Problem::severity) > 0;
}

Formula Compiler::formula(std::string_view text, const Place& place, const Rules& rules, Scope& scope) {
    if (text.empty())
        return {};
    Origin origin{.place = place, .text = std::string(text)};
    try {
        origin.term = bind(parse_expression(text), scope, model.unit, rules.wanted);
        origin.usage = usage_of(origin.term);
        check_reach(origin.usage, origin.term, rules.reach);
        check_values(origin.term, text, rules);
    } catch (const ExpressionError& fault) {
        error(place, fault.what());
        return {};
    }
    const Term& term = origin.term;
    Formula formula{.form = Formula::Form::general, .origin = static_cast<Index>(plan.origins.size())};
    if (origin.usage.draws)
        formula.stream = stream(place);
    if (term.op == Op::constant) {
        formula.form = Formula::Form::constant;
        formula.arguments[0] = term.value;
    } else if (is_continuous_draw(term)) {
        formula.form = Formula::Form::draw;
        formula.family = term.family;
        formula.argument_count = static_cast<std::uint8_t>(term.constants.size());
        std::ranges::copy(term.constants, formula.arguments.begin());
    }
    plan.origins.push_back(std::move(origin));
    return formula;
}

Formula Compiler::field(const Block& block, std::string_view key, const Rules& rules) {
    return formula(field_text(block, key), place_in(block, key), rules);
}

std::int64_t Compiler::count(const Block& block, std::string_view key, double least, std::int64_t otherwise) {
    const Formula given = field(block, key, count_rules(Rules::Reach::constant, least));
    return given ? to_count(given.value()) : otherwise;
}

std::size_t Compiler::choice_index(const Block& block, std::string_view key) {
    const Field* field = describe(block.kind).field(key);
    if (!field)
        return 0;
    const std::string_view given = field_text(block, key);
    const auto found = std::ranges::find(field->choices, given, &Choice::value);
    if (found != field->choices.end())
        return static_cast<std::size_t>(found - field->choices.begin());
    std::vector<std::string_view> known;
    for (const Choice& choice : field->choices)
        if (!choice.value.empty())
            known.push_back(choice.value);
    error(place_in(block, key),
          fmt::format(R"("{}" is none of {}.{})", given, fmt::join(known, ", "), did_you_mean(given, known)));
    return 0;
}

Index Compiler::index_of(const std::string& name, Names::Sort sort, const Place& place) {
    try {
        return names.index_of(name, sort);
    } catch (const ExpressionError& fault) {
        error(place, fault.what());
        return none;
    }
}

Index Compiler::stream(const Place& place) {
    // A link's number is left out of its key, so that adding a link leaves the draws of the others alone.
    const auto step = static_cast<std::uint64_t>(place.part == Place::Part::link ? 0 : place.index + 1);
    const std::uint64_t start = step << 8 | static_cast<std::uint64_t>(place.part);
    plan.stream_keys.push_back(
        stream_key(place.entry, stream_key(place.field, stream_key(place.name, scrambled(start)))));
    return static_cast<Index>(plan.stream_keys.size() - 1);
}

Index Compiler::type(const std::string& name, const Place& place) {
    if (!model.types.empty() && !names.find_text(name)) {
        std::vector<std::string_view> known;
        known.reserve(model.types.size());
        for (const EntityType& type : model.types)
            known.push_back(type.name);
        error(place, fmt::format(R"(there is no type "{}".{})", name, did_you_mean(name, known)));
    }
    return names.text(name);
}

std::int64_t Compiler::highest(const Formula& level) const {
    if (!level)
        return unlimited;
    // A schedule takes the values of its steps, as a sequence of them would.
    const auto spell_out = [&](auto& self, Term& term) -> void {
        for (Term& argument : term.arguments)
            self(self, argument);
        if (term.op != Op::read || term.reading.source != Source::schedule)
            return;
        term.op = Op::sequence;
        for (const SchedulePlan::Change& change : plan.schedules[term.reading.index].changes)
            term.arguments.push_back(change.value.origin == none ? Term() : plan.origins[change.value.origin].term);
    };
    Term term = plan.origins[level.origin].term;
    spell_out(spell_out, term);
    const auto range = range_of(term);
    return range ? to_count(std::max(range->high, 0.0)) : unlimited;
}

Place Compiler::place_of(Index node, std::string_view key) const {
    return place_in(model.blocks[plan.nodes[node].block], key);
}

} // namespace takt::inline core
