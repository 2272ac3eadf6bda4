// The commonest instant of all: a station's work ends, the entity goes on, and at most two queues start their next.
// Here its moves are made in the order that the rule gives, without the search for them. As soon as anything else is
// stirred, the rest of the instant is left to that search.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

/// Nothing is stirred but the newcomer and, perhaps, the queue.
bool is_calm(const Run& run, Index queue) {
    const std::vector<Index>& awake = run.to_examine;
    return !run.levels_changed && !run.repairs_may_start && (awake.empty() || (awake.size() == 1 && awake[0] == queue));
}

bool can_start(const Run& run, const NodePlan& queue) {
    return run.facilities[queue.station].spare() > 0 && has_units(run, run.plan->facilities[queue.station].uses);
}

bool starts_before(const Entity& a, const Entity& b) {
    return std::tuple(-a.priority, a.since, a.id) < std::tuple(-b.priority, b.since, b.id);
}

[[gnu::noinline, gnu::flatten]] void start(Run& run, Index queue, Index machines, Index e) {
    ++run.moves;
    leave(run, queue, e, false);
    enter_facility(run, machines, e);
}

void start_next(Run& run, Index queue) {
    const NodePlan& own = run.plan->nodes[queue];
    NodeState& state = run.nodes[queue];
    const Index newcomer = run.newcomer;
    const Index next_queue = newcomer == none ? queue : run.entities[newcomer].node;
    const NodePlan& next = run.plan->nodes[next_queue];
    if (state.has_other_moves || (newcomer != none && (next_queue == queue || next.station == none || !next.is_queue)))
        return;
    for (Index waiting = newcomer; run.newcomer == waiting && is_calm(run, queue);) {
        const bool head_can = state.ready.size() > 0 && can_start(run, own);
        const bool newcomer_can = waiting != none && can_start(run, next);
        const Index head = head_can ? state.ready.lanes()[0].head(run.entities) : none;
        if (head_can && !(newcomer_can && starts_before(run.entities[newcomer], run.entities[head]))) {
            start(run, queue, own.only_way, head);
        } else if (newcomer_can) {
            run.newcomer = waiting = none;
            start(run, next_queue, next.only_way, newcomer);
        } else {
            if (waiting != none) {
                line_up(run, next_queue, std::exchange(run.newcomer, none));
                run.review_for(next_queue);
            }
            run.review_for(queue);
            state.to_examine = false;
            return run.to_examine.clear();
        }
    }
}

} // namespace

[[gnu::noinline, gnu::flatten]] bool relay(Run& run, Index e) {
    const Entity& entity = run.entities[e];
    const Index n = entity.node;
    const NodePlan& node = run.plan->nodes[n];
    if (node.station == none || run.nodes[n].has_other_moves || !run.broken.empty())
        return false;
    const Server& server = run.facilities[node.station].servers[entity.server];
    const Way way{node.links.empty() ? run.plan->steps[entity.step].node : node.only_way, node.only_port};
    if (server.state != Server::work || server.to_failure <= server.work_left ||
        (way.to != none && (run.plan->nodes[way.to].starts_work || !accepts(run, way, e))))
        return false;
    ++run.events;
    run.entities[e].timer = 0;
    halt(run, node.station, entity.server);
    run.facilities[node.station].count_completed(entity.server);
    move(run, n, e, way);
    start_next(run, node.feeders[0]);
    return true;
}

} // namespace takt::inline core
