// Works out which ready entities every link treats alike, so that a run need ask only the first of them.
#include "engine/expression/evaluate.hpp"
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"

namespace takt::inline core {
namespace {

constexpr std::size_t most_tests = 32;

/// Gathers the conditions on the entity alone. False if the entity is also read in some other way.
bool gather_tests(const Term& term, bool is_condition, std::vector<Term>& tests) {
    const Usage usage = usage_of(term);
    if (!usage.entity)
        return true;
    if (!usage.changes()) {
        tests.push_back(term);
        return is_condition;
    }
    if (term.op == Op::read || term.op == Op::over_members)
        return false;
    const bool is_logic = term.op == Op::logical_and || term.op == Op::logical_or || term.op == Op::logical_not;
    for (std::size_t n = 0; n < term.arguments.size(); ++n)
        if (!gather_tests(term.arguments[n], is_logic || (term.op == Op::choose && (n == 0 || is_condition)), tests))
            return false;
    return true;
}

bool reads_only_type(const Term& term) {
    const Usage usage = usage_of(term);
    return !usage.draws &&
           std::ranges::all_of(usage.readings, [](Reading read) { return read.source == Source::type; });
}

NodePlan::ChoicesBy choices_by(const NodePlan& node) {
    using enum NodePlan::ChoicesBy;
    if (node.links.empty() || node.routing == Routing::shortest || node.offers_loads || node.passes_through)
        return more;
    if (node.splits || node.binds_links())
        return std::ranges::any_of(node.links, [](const LinkPlan& link) { return bool(link.when); }) ? more
                                                                                                     : bound_link;
    return std::ranges::all_of(
               node.links, [](const LinkPlan& link) { return !link.when || reads_only_type(link.when.origin->term); })
               ? type
               : more;
}

struct TypeContext : EmptyContext {
    double read(Reading) const { return text_value(type); }

    Index type;
};

/// For each of the first types, a bit for each condition that holds. Empty if they read more than the type.
std::vector<std::uint32_t> answers_by_type(const Plan& plan, std::span<const Term> conditions) {
    constexpr std::size_t most_types = 128;
    if (conditions.empty() || !std::ranges::all_of(conditions, reads_only_type))
        return {};
    std::vector<std::uint32_t> answers(std::min(plan.types.size(), most_types));
    try {
        for (TypeContext context{{}, 0}; context.type < answers.size(); ++context.type)
            for (const Term& condition : conditions)
                answers[context.type] = answers[context.type] << 1 | (evaluate_number(condition, context) != 0 ? 1 : 0);
    } catch (const ExpressionError&) {
        // It is a fault only if an entity of that type comes.
        return {};
    }
    return answers;
}

void plan_lanes_of(const Plan& plan, NodePlan& node) {
    for (const Index chooser : choosers_for(plan, node.index)) {
        const NodePlan& other = plan[chooser];
        node.asks_each |= chooser != node.index && other.links.empty();
        for (const LinkPlan& link : other.links) {
            if (link.when) {
                node.asks_each |= !gather_tests(link.when.origin->term, true, node.tests);
                // A batch may grow while it is ready.
                node.asks_each |= node.gathers && link.when.usage().reads(Source::size);
            }
        }
        for (const Index target : other.targets) {
            // Under `shortest`, one that cannot pre-empt may take another way, by a move of an earlier class.
            const bool first_speaks_for_all = node.offers_by_priority && other.routing != Routing::shortest;
            node.lanes_by_priority |= plan[target].preempts && !first_speaks_for_all && !node.offers_loads;
            // One that comes back frees its own server first, unless that is stopped.
            node.asks_each |= target == node.index && node.resumes_work;
            node.asks_each |= plan[target].judges_each && !node.offers_loads;
        }
    }
    for (const LinkPlan& link : node.links_from_back)
        if (link.when && !node.offers_loads)
            node.asks_each |= !gather_tests(link.when.origin->term, true, node.tests);
    node.asks_each |= node.tests.size() > most_tests;
    if (node.asks_each)
        node.tests.clear();
    node.tests_by_type = answers_by_type(plan, node.tests);
    node.choices_by = choices_by(node);
    node.has_lanes = !node.asks_each && (!node.tests.empty() || node.lanes_by_priority || node.links.empty() ||
                                         node.splits || node.offers_loads || node.binds_links());
}

} // namespace

void plan_lanes(Plan& plan) {
    for (const auto& node : plan.nodes)
        plan_lanes_of(plan, *node);
}

} // namespace takt::inline core
