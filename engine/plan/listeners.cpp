// Works out who must look again when something changes, so that a run examines only the nodes that an event touched.
#include "engine/plan/graph.hpp"
#include "engine/plan/people.hpp"

namespace takt::inline core {
namespace {

/// Calls `visit` with the listeners of all that the formula reads.
template <class Visit>
void for_each_source(Plan& plan, const Formula& formula, Visit visit) {
    if (formula.usage().clock)
        visit(plan.clock_listeners);
    for (const Reading reading : formula.usage().readings) {
        if (reading.source == Source::variable) {
            visit(plan.variables[reading.index].listeners);
        } else if (reading.source == Source::schedule) {
            visit(plan.schedules[reading.index].listeners);
        } else if (reading.source == Source::free_units) {
            visit(plan.resources[reading.index].listeners);
        } else if (reading.source == Source::length || reading.source == Source::of_block ||
                   reading.source == Source::own_stock) {
            const BlockNodes block = plan.blocks[reading.index];
            NodePlan& node = plan[reading.source == Source::length ? block.entry : block.exit];
            visit(node.on_enter);
            visit(node.on_leave);
        }
    }
}

void listen_for_moves(Plan& plan, NodePlan& node) {
    const std::vector<Index> choosers = choosers_for(plan, node.index);
    std::vector<Index> claimants;
    for (const Index chooser : choosers) {
        for (const Index target : plan[chooser].targets) {
            NodePlan& to = plan[target];
            if (to.may_refuse && !to.passes_through)
                to.refused_nodes.push_back(node.index);
            // The work that has just begun may have a lower priority after its `set`, or leave other servers to choose
            // from.
            if ((to.preempts && !to.sets.empty()) || to.judges_each)
                to.on_enter.add(&Listeners::nodes, node.index);
            if (to.uses_units)
                claimants.push_back(target);
        }
    }
    const auto listen_to = [&](const Formula& formula) {
        for_each_source(plan, formula, [&](Listeners& listeners) {
            listeners.add(&Listeners::nodes, node.index);
            for (const Index claimant : claimants)
                listeners.add(&Listeners::claimants, claimant);
        });
    };
    for (const Index chooser : choosers)
        for (const LinkPlan& link : plan[chooser].links)
            listen_to(link.when);
    std::ranges::for_each(node.links_from_back, listen_to, &LinkPlan::when);
    std::ranges::for_each(node.load_order, listen_to);
    // A claimant that takes an entity knows of it. It must be told of one that goes elsewhere.
    if (node.only_way == none || node.timeout || !node.links_from_back.empty() || choosers.size() > 1)
        for (const Index claimant : claimants)
            node.on_leave.add(&Listeners::claimants, claimant);
}

void enrol_claims(Plan& plan, const NodePlan& node, Claims& claims) {
    for (Claim& claim : claims) {
        ResourcePlan& resource = plan.resources[claim.resource];
        const std::int64_t count = node.preempts || claim.is_intricate ? 0 : claim.count;
        auto list =
            std::ranges::find(resource.waitlists, count, [&](Index n) { return plan.waitlists[n].units.count; });
        if (list == resource.waitlists.end()) {
            list = resource.waitlists.insert(list, static_cast<Index>(plan.waitlists.size()));
            plan.waitlists.push_back({{claim.resource, count}});
        }
        claim.waitlist = *list;
        claim.claimant = static_cast<Index>(plan.waitlists[*list].claimants.size());
        plan.waitlists[*list].claimants.push_back(node.index);
        if (!resource.claimants.empty() && resource.claimants.back() == node.index)
            continue;
        resource.claimants.push_back(node.index);
        if (node.preempts || node.pauses)
            resource.interruptible_users.push_back(node.index);
    }
}

void drop_repeats(Listeners& listeners) {
    for (auto* indices : {&listeners.nodes, &listeners.followers, &listeners.claimants})
        sort_and_unique(*indices);
}

} // namespace

void find_listeners(Plan& plan) {
    for (const auto& node : plan.nodes) {
        listen_for_moves(plan, *node);
        for (Claims* claims : node->all_claims())
            enrol_claims(plan, *node, *claims);
    }
    wire_people(plan);
    for (Index n = 0; n < plan.followers.size(); ++n)
        for_each_source(plan, plan.followers[n].formula,
                        [&](Listeners& listeners) { listeners.add(&Listeners::followers, n); });
    for (const auto& node : plan.nodes) {
        sort_and_unique(node->refused_nodes);
        drop_repeats(node->on_enter);
        drop_repeats(node->on_leave);
    }
}

} // namespace takt::inline core
