#pragma once

#include "engine/plan/plan.hpp"

#include <algorithm>
#include <unordered_set>

namespace takt::inline core {

/// The nodes that can be reached from `starts`, themselves included. `each_next(node, visit)` visits a node's
/// neighbours.
template <class EachNext>
std::vector<Index> reachable(const std::vector<Index>& starts, EachNext each_next) {
    std::vector<Index> found;
    std::unordered_set<Index> seen;
    const auto visit = [&](Index node) {
        if (seen.insert(node).second)
            found.push_back(node);
    };
    std::ranges::for_each(starts, visit);
    for (std::size_t next = 0; next < found.size();)
        each_next(found[next++], visit);
    return found;
}

/// Null if the node has none.
inline const LinkPlan* timeout_of(const Plan& plan, Index node) {
    const NodePlan& own = plan.nodes[node];
    return own.kind == BlockKind::queue && plan.queues[own.part].timeout ? &*plan.queues[own.part].timeout : nullptr;
}

/// Visits all that the node can send to, by a time-out too.
template <class Visit>
void for_each_target(const Plan& plan, Index node, Visit visit) {
    std::ranges::for_each(plan.nodes[node].targets, visit);
    if (const LinkPlan* timeout = timeout_of(plan, node))
        visit(timeout->to);
}

/// The chosen nodes, each after all chosen ones that feed it. Those on or behind a loop are left out.
template <class Chosen>
std::vector<Index> in_flow_order(const Plan& plan, Chosen chosen) {
    std::vector<Index> order;
    std::vector<std::ptrdiff_t> unseen(plan.nodes.size());
    for (Index n = 0; n < plan.nodes.size(); ++n) {
        unseen[n] = std::ranges::count_if(plan.nodes[n].feeders, chosen);
        if (chosen(n) && unseen[n] == 0)
            order.push_back(n);
    }
    for (std::size_t next = 0; next < order.size(); ++next)
        for (const Index target : plan.nodes[order[next]].targets)
            if (chosen(target) && --unseen[target] == 0)
                order.push_back(target);
    return order;
}

inline void sort_and_unique(std::vector<Index>& indices) {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

} // namespace takt::inline core
