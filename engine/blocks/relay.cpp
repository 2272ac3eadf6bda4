// The commonest instant of all: a station's work ends, the entity goes on, and at most two queues start their next.
// Here its moves are made in the order that the rule gives, without the search for them, and without asking for the
// features that a station cannot have. As soon as anything else is stirred, the rest of the instant is left to the
// search.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

/// Nothing is stirred but the newcomer and, perhaps, the queue.
bool is_calm(const Run& run, Index queue) {
    const std::vector<Index>& awake = run.to_examine;
    return !run.levels_changed && (awake.empty() || (awake.size() == 1 && awake[0] == queue));
}

bool starts_before(const Entity& a, const Entity& b) {
    return std::tuple(-a.priority, a.since, a.id) < std::tuple(-b.priority, b.since, b.id);
}

/// `move` from a station's queue to its facility, for an entity that is not in the ready set.
[[gnu::noinline, gnu::flatten]] void start(Run& run, const NodePlan& queue, NodeState& waiting, Index e) {
    Entity& entity = run.entities[e];
    leave_queue(run, queue, entity, e, false);
    waiting.count_out(run.now);
    run.tell(queue.on_leave);
    run.nodes[queue.only_way].count_in();
    entity.node = queue.only_way;
    const Tick work = take_time(run, entity.node, run.plan->facilities[queue.station].time, e);
    seat(run, queue.station, e, {work, work}, none);
}

/// Starts the head of the queue and the newcomer, if they can. False if it has had to stop short.
bool start_next(Run& run, Index queue, Index facility) {
    NodeState& own = run.nodes[queue];
    const auto head_can_start = [&] { return own.ready.size() > 0 && can_start(run, facility); };
    const auto head = [&] { return own.ready.lanes()[0].head(run.entities); };
    const auto start_head = [&](Index e) {
        own.ready.remove(run.entities, e);
        start(run, run.plan->nodes[queue], own, e);
    };
    const Index newcomer = run.newcomer;
    if (own.has_other_moves || !is_calm(run, queue))
        return false;
    if (newcomer != none) {
        const Index n = run.entities[newcomer].node;
        const NodePlan& next = run.plan->nodes[n];
        if (n == queue || next.station == none || !next.is_queue)
            return false;
        if (!can_start(run, next.station)) {
            if (can_preempt(run, next.station, newcomer))
                return false;
            line_up(run, n, std::exchange(run.newcomer, none));
            run.review_for(n);
        } else {
            if (head_can_start() && starts_before(run.entities[head()], run.entities[newcomer])) {
                start_head(head());
                if (run.newcomer != newcomer || !is_calm(run, queue) || head_can_start() ||
                    !can_start(run, next.station))
                    return false;
            }
            run.newcomer = none;
            start(run, next, run.nodes[n], newcomer);
            if (run.newcomer != none || !is_calm(run, queue))
                return false;
        }
    }
    if (!head_can_start())
        return true;
    start_head(head());
    return !head_can_start();
}

} // namespace

[[gnu::flatten]] bool relay(Run& run, Index e) {
    Entity& entity = run.entities[e];
    const NodePlan& node = run.plan->nodes[entity.node];
    NodeState& machines = run.nodes[entity.node];
    const Index facility = node.station;
    if (facility == none)
        return false;
    const Post post(run, facility, entity.server);
    Server& server = post.server;
    const bool on_route = node.only_way == none;
    const Way way{on_route ? run.plan->steps[entity.step].node : node.only_way, node.only_port};
    if (server.state != Server::work || server.to_failure <= server.work_left ||
        (!post.plan.uses.empty() && !run.broken.empty()) ||
        (way.to != none && (run.plan->nodes[way.to].starts_work || !accepts(run, way, e))))
        return false;

    ++run.events;
    ++run.moves;
    entity.timer = 0;
    if (server.to_failure < never)
        server.to_failure -= server.work_left;
    stop_using(run, post);
    post.state.count_completed(post.number);
    leave_facility(run, post);
    machines.count_out();
    go_to(run, way, e, on_route);

    const Index queue = node.feeders[0];
    if (machines.has_other_moves || !start_next(run, queue, facility))
        run.tell(node.on_leave);
    return true;
}

} // namespace takt::inline core
