#include "engine/plan/compiler.hpp"

#include "engine/expression/functions.hpp"
#include "engine/expression/range.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/stocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace takt::inline core {
namespace {

void check_reach(const Usage& usage, const Term& term, Reach reach) {
    using enum Reach;
    if (reach == constant && term.op != Op::constant)
        throw ExpressionError("it must be a fixed number, made of numbers and parameters");
    if (reach < condition && usage.entity)
        throw ExpressionError("it reads an entity, but there is none when this is worked out");
    if (reach == followed && usage.clock)
        throw ExpressionError("it cannot follow the clock. Use a schedule.");
    if (reach == followed && usage.draws)
        throw ExpressionError("it may not draw. Draw the value into a variable.");
    if (reach == condition && usage.draws)
        throw ExpressionError("a condition or count may not draw. Draw into an attribute with set, or for a choice of "
                              "links use random routing.");
    if (reach != setup && (usage.reads(Source::last_type) || usage.reads(Source::last_setup)))
        throw ExpressionError("only a setup time can read last_type or last_setup");
}

/// Where there is an entity, a stock that is kept by type is that of the entity's own.
void read_own_stocks(Term& term, const Model& model) {
    for (Term& argument : term.arguments)
        read_own_stocks(argument, model);
    Reading& reading = term.reading;
    if (term.op == Op::read && reading.source == Source::of_block && is_kept_by_type(model.blocks[reading.index]) &&
        reading.member < std::to_underlying(StockReading::total))
        reading.source = Source::own_stock;
}

bool is_redrawn(const Origin& origin, const Rules& rules) {
    return rules.wanted == Wanted::duration && origin.usage.has_open_normal;
}

void check_values(Origin& origin, const Rules& rules) {
    Term& term = origin.term;
    if (rules.whole && term.op == Op::constant && std::isfinite(term.value)) {
        if (!is_nearly_whole(term.value))
            throw ExpressionError(fmt::format("it must be a whole number, not {}", term.value));
        term.value = std::round(term.value);
    }
    const auto range = range_of(term);
    if (!range || (is_redrawn(origin, rules) ? range->high : range->low) >= rules.least)
        return;
    const std::string bound = rules.least == 0 ? "negative" : fmt::format("below {}", rules.least);
    throw ExpressionError(term.op == Op::constant ? fmt::format("it must not be {}, but is {}", bound, term.value)
                                                  : fmt::format("{} could be {}", origin.text, bound));
}

bool is_continuous_draw(const Term& term) {
    if (!term.is_draw_with_constants() || !is_continuous(term.function->family))
        return false;
    const Range range = term.distribution().range();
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

Formula Compiler::formula(std::string_view text, const Site& site, const Rules& rules, Scope& scope) {
    if (text.empty())
        return {};
    Origin origin{.place = site.shown(), .text = std::string(text)};
    try {
        origin.term = bind(parse_expression(text), scope, model.unit, rules.wanted);
        if (rules.reach >= Reach::condition)
            read_own_stocks(origin.term, model);
        origin.usage = usage_of(origin.term);
        check_reach(origin.usage, origin.term, rules.reach);
        if (origin.usage.reads(Source::needs_setup) &&
            (site.place.field != "order_by" || !has_servers(model.block(site.place.name)->kind)))
            throw ExpressionError("only the order of a machine group can read needs_setup");
        check_values(origin, rules);
    } catch (const ExpressionError& fault) {
        error(site.shown(), fault.what());
        return {};
    }
    Formula formula{.form = is_redrawn(origin, rules) ? Formula::Form::redrawn : Formula::Form::general,
                    .stream = origin.usage.draws ? stream(site.place) : none,
                    .origin = &plan.origins.emplace_back(std::move(origin))};
    if (const Term& term = formula.origin->term; term.op == Op::constant) {
        formula.form = Formula::Form::constant;
        formula.value = term.value;
        formula.ticks = term.value >= 0 ? to_ticks(term.value) : 0;
    } else if (is_continuous_draw(term)) {
        formula.form = Formula::Form::draw;
    }
    return formula;
}

double Compiler::positive(std::string_view text, const Place& place) {
    const Formula given = formula(text, place, {.reach = Reach::constant});
    if (given && given.value > 0 && std::isfinite(given.value))
        return given.value;
    if (given || text.empty())
        error(place, "it needs a number above 0");
    return unset;
}

Assignment Compiler::assignment(const std::string& name, std::string_view text, const Site& site) {
    Reading target{name == "type" ? Source::type : Source::priority};
    if (const auto meaning = symbols.find(name); meaning && name != "type" && name != "priority")
        target = {meaning->sort == Symbols::Sort::variable ? Source::variable : Source::attribute, meaning->index};
    const Wanted wanted = target.source == Source::type        ? Wanted::text
                          : target.source == Source::attribute ? Wanted::anything
                                                               : Wanted::number;
    if (text.empty())
        error(site.shown(), "it needs a value");
    return {target, formula(text, site, {wanted}, symbols)};
}

Index Compiler::index_of(const std::string& name, Symbols::Sort sort, const Place& place) {
    try {
        return symbols.index_of(name, sort);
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
    const std::vector<EntityType>& types = symbols.catalogue().types();
    if (!types.empty() && !symbols.find_text(name)) {
        std::vector<std::string_view> known;
        known.reserve(types.size());
        for (const EntityType& type : types)
            known.push_back(type.name);
        error(place, fmt::format(R"(there is no type "{}".{})", name, did_you_mean(name, known)));
    }
    return symbols.text(name);
}

Index Compiler::route_stop(const std::string& name, const Place& place) {
    const Index block = index_of(name, Symbols::Sort::block, place);
    if (block == none)
        return none;
    const NodePlan& node = plan[plan.blocks[block].entry];
    if (const Kind& kind = describe(node.kind); !kind.has_input)
        error(place, fmt::format(R"("{}" is a {}, which nothing can enter)", name, kind.key));
    else if (node.joins)
        error(place, fmt::format(R"("{}" is a join, which tells its parts apart by their links. Route to a block that )"
                                 "is linked to it.",
                                 name));
    return node.index;
}

Index Compiler::stock_named(const std::string& name, const Place& place) {
    if (const auto meaning = symbols.find(name);
        meaning && meaning->sort == Symbols::Sort::block && is_stock(model.blocks[meaning->index]))
        return plan.blocks[meaning->index].entry;
    std::vector<std::string_view> known;
    for (const Block& block : model.blocks)
        if (is_stock(block))
            known.push_back(block.name);
    error(place, fmt::format(R"(there is no stock "{}".{})", name, did_you_mean(name, known)));
    return none;
}

std::optional<Range> Compiler::range_of_followed(const Formula& followed) const {
    if (!followed)
        return std::nullopt;
    // A schedule takes the values of its steps, as a sequence of them would.
    const auto spell_out = [&](auto& self, Term& term) -> void {
        for (Term& argument : term.arguments)
            self(self, argument);
        if (term.op != Op::read || term.reading.source != Source::schedule)
            return;
        term.op = Op::sequence;
        for (std::set<const Origin*> seen;
             const SchedulePlan::Change& change : plan.schedules[term.reading.index].changes)
            if (seen.insert(change.value.origin).second)
                term.arguments.push_back(change.value.origin ? change.value.origin->term : Term());
        if (term.arguments.empty())
            term = {};
    };
    Term term = followed.origin->term;
    spell_out(spell_out, term);
    return range_of(term);
}

std::int64_t Compiler::highest(const Formula& followed) const {
    const auto range = range_of_followed(followed);
    return range ? to_count(std::max(range->high, 0.0)) : unlimited;
}

std::int64_t Compiler::lowest(const Formula& followed) const {
    const auto range = range_of_followed(followed);
    return range ? to_count(std::max(range->low, 0.0)) : 0;
}

Place Compiler::place_of(Index node, std::string_view key, std::string_view entry) const {
    const FlatBlock& block = flat.blocks[node];
    return {Place::Part::block, block.source->name, std::string(block.source_key(key)), std::string(entry)};
}

} // namespace takt::inline core
