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

/// Visits all that the node can send to, by a time-out too.
template <class Visit>
void for_each_target(const NodePlan& node, Visit visit) {
    std::ranges::for_each(node.targets, visit);
    if (node.timeout)
        visit(node.timeout->to);
}

/// The node, and those that would pass its entities through: their choices are part of its own.
inline std::vector<Index> choosers_for(const Plan& plan, Index node) {
    if (std::ranges::none_of(plan[node].targets, [&](Index target) { return plan[target].passes_through; }))
        return {node};
    return reachable({node}, [&](Index from, auto visit) {
        for (const Index target : plan[from].targets)
            if (plan[target].passes_through)
                visit(target);
    });
}

/// Whether an entity may get to the node from `from` in one move.
inline bool may_come_from(const Plan& plan, const NodePlan& node, Index from) {
    return std::ranges::any_of(node.feeders,
                               [&](Index feeder) { return feeder == from || plan[feeder].passes_through; });
}

/// Whether the chosen nodes form a loop.
template <class Chosen>
bool has_loop(const Plan& plan, Chosen chosen) {
    std::vector<Index> order;
    std::vector<std::ptrdiff_t> unseen(plan.size());
    std::size_t all = 0;
    for (Index n = 0; n < plan.size(); ++n) {
        unseen[n] = std::ranges::count_if(plan[n].feeders, chosen);
        all += chosen(n) ? 1 : 0;
        if (chosen(n) && unseen[n] == 0)
            order.push_back(n);
    }
    for (std::size_t next = 0; next < order.size(); ++next)
        for (const Index target : plan[order[next]].targets)
            if (chosen(target) && --unseen[target] == 0)
                order.push_back(target);
    return order.size() < all;
}

/// Whether a link takes every entity, at any time.
inline bool is_always_open(const Plan& plan, const LinkPlan& link) {
    return !link.when && !plan[link.to].may_refuse;
}

inline void sort_and_unique(std::vector<Index>& indices) {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

} // namespace takt::inline core
