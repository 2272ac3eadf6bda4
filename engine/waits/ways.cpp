#include "engine/waits/ways.hpp"

#include "engine/moves/loans.hpp"
#include "engine/moves/routing.hpp"

namespace takt::inline core {
namespace {

void add_ways(Run& run, const Node& from, const Entity& entity, const Needs& so_far, std::vector<WayOn>& ways) {
    // A link without a condition is open only while the gates before it are shut.
    Needs gates_shut;
    for_each_option(run, from, entity, [&](const Option& option) {
        Needs needs = so_far;
        if (const LinkPlan* link = option.link; link && link->gate) {
            needs.push_back({.kind = Need::gate, .is_met = option.applies, .node = from.index, .link = link});
            gates_shut.push_back(
                {.kind = Need::gate, .is_met = !option.applies, .node = from.index, .link = link, .truth = false});
        } else if (link && !link->when && !link->overflow) {
            needs.insert(needs.end(), gates_shut.begin(), gates_shut.end());
        }
        if (!option.applies && !option.may_change)
            return false;
        const auto [to, port, is_scrap] = option.way;
        if (to && to->plan->passes_through) {
            add_ways(run, *to, entity, needs, ways);
            return false;
        }
        if (to)
            std::ranges::copy(to->needs_to_enter(run, entity, port), std::back_inserter(needs));
        ways.push_back({to ? to->index : none, port, std::move(needs)});
        return false;
    });
}

/// Any entity may come to be the last.
void add_way_from_back(Run& run, const Node& from, const Entity& entity, const LinkPlan& link,
                       std::vector<WayOn>& ways) {
    const bool applies = !link.when || read_number(run, link.when, entity) != 0;
    if (!applies && !link.gate)
        return;
    Needs needs;
    if (link.gate)
        needs.push_back({.kind = Need::gate, .is_met = applies, .node = from.index, .link = &link});
    const Node& to = run.nodes[link.to];
    if (to.plan->passes_through)
        return add_ways(run, to, entity, needs, ways);
    needs.append_range(to.needs_to_enter(run, entity, link.port));
    ways.push_back({link.to, link.port, std::move(needs)});
}

} // namespace

Wait wait_of(const Run& run, const Entity& entity) {
    const Loan* const loan = run.staff.loan_of(entity);
    return loan ? wait_for_repayment(run, *loan) : run.nodes[entity.node].waits_for(run, entity);
}

std::vector<WayOn> ways_on(Run& run, const Entity& entity) {
    const Node& node = run.nodes[entity.node];
    if (!entity.is_ready())
        return {{.needs = wait_of(run, entity).needs}};
    std::vector<WayOn> ways;
    add_ways(run, node, entity, node.needs_to_leave(run, entity), ways);
    for (const LinkPlan& link : node.plan->links_from_back)
        add_way_from_back(run, node, entity, link, ways);
    return ways;
}

} // namespace takt::inline core
