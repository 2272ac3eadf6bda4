// Works out where each node's entities can go, and what follows from that alone.
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"
#include "engine/plan/route_graph.hpp"

#include <set>

namespace takt::inline core {
namespace {

/// After a step of its route an entity follows links; the first node that has none sends it to the next step.
void find_route_targets(Plan& plan) {
    std::map<Index, std::set<Index>> next_stops;
    const auto leading_from = [&](Index stop) {
        return [&plan, &next = next_stops[stop]](Onward onward) {
            for_each_stop(plan, onward.step, [&](Index node) { next.insert(node); });
        };
    };
    for (Index n = 0; n < plan.steps.size(); ++n)
        for_each_stop(plan, n, [&](Index stop) { for_each_step_after(plan, n, leading_from(stop)); });
    for (const auto& node : plan.nodes) {
        if (node->supply) {
            const auto lead = leading_from(node->index);
            for (Index step : node->supply->first_steps) {
                for_each_step_from(plan, {step}, lead);
                while (node->supply->starts_midway && plan.steps[step].node != none)
                    lead({step++});
            }
        }
        // The members of a batch go on along their own routes, from wherever the batch has taken them.
        for (Index n = 0; node->unpacks && n < plan.steps.size(); ++n)
            leading_from(node->index)({n});
    }
    for (auto& [stop, next] : next_stops) {
        if (next.empty())
            continue;
        const auto linked = reachable({stop}, [&](Index node, auto visit) {
            std::ranges::for_each(plan[node].links, visit, &LinkPlan::to);
            std::ranges::for_each(plan[node].links_from_back, visit, &LinkPlan::to);
            if (plan[node].timeout)
                visit(plan[node].timeout->to);
        });
        for (const Index node : linked)
            if (NodePlan& last = plan[node]; last.links.empty() && !last.is_exit)
                last.targets.insert(last.targets.end(), next.begin(), next.end());
    }
}

void find_targets(Plan& plan, NodePlan& node) {
    for (const LinkPlan& link : node.links)
        node.targets.push_back(link.to);
    for (const LinkPlan& link : node.links_from_back)
        node.targets.push_back(link.to);
    sort_and_unique(node.targets);
    node.settles_steps = node.links.empty() && !plan.step_rules.empty();
    if (node.settles_steps)
        node.routing = Routing::shortest; // among the alternatives of a step
    node.served_by = {node.index};
    for (const Index target : node.targets) {
        plan[target].feeders.push_back(node.index);
        if (node.is_waiting_room && !node.links.empty() && plan[target].has_servers)
            node.served_by.push_back(target);
    }
    if (node.links.size() == 1 && !node.links[0].when && !node.links[0].scrap) {
        node.only_way = node.links[0].to;
        node.routing = Routing::first;
    }
    std::vector<Formula> weights(node.links.size());
    std::ranges::transform(node.links, weights.begin(),
                           [](const LinkPlan& link) { return link.when ? Formula() : link.weight; });
    node.weight_sums = running_sums(weights);
}

void find_move_classes(Plan& plan) {
    const auto passes_through = [&](Index n) { return plan[n].passes_through; };
    const auto works_itself = [&](Index n) { return plan[n].starts_work && !passes_through(n); };
    for (const auto& node : plan.nodes) {
        if (!node->passes_through)
            continue;
        node->starts_work = std::ranges::any_of(node->links, works_itself, &LinkPlan::to);
        if (node->links.empty() || std::ranges::any_of(node->targets, passes_through))
            plan.earliest_claim = MoveClass::first_choice;
    }
    for (const auto& node : plan.nodes)
        node->earliest_class = class_of_move(*node, node->only_way == none ? nullptr : &plan[node->only_way], true);
}

/// Entities can wait for each other only if they keep units or put stock, behind a gate, in a node that gathers them
/// and can be full, or on a loop of nodes that all can be.
bool may_deadlock(const Plan& plan) {
    const auto holds_up = [](const std::unique_ptr<NodePlan>& node) {
        return !node->claims.empty() || !node->puts.empty() || node->keeps_units_while_waiting ||
               (node->may_refuse && node->gathers) ||
               std::ranges::any_of(node->links, [](const LinkPlan& link) { return link.when.usage().state; });
    };
    return std::ranges::any_of(plan.nodes, holds_up) || has_loop(plan, [&](Index n) { return plan[n].may_refuse; });
}

} // namespace

void find_neighbours(Plan& plan) {
    find_route_targets(plan);
    for (const auto& node : plan.nodes)
        find_targets(plan, *node);
    for (const auto& node : plan.nodes)
        node->wire(plan);
    find_move_classes(plan);
    plan.may_deadlock = may_deadlock(plan);
}

} // namespace takt::inline core
