#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

bool gives_up_later(const QueueState::Late& a, const QueueState::Late& b) {
    return goes_before(b.entity, a.entity);
}

[[gnu::noinline]] double rank_in_queue(Run& run, const QueuePlan& queue, Index e) {
    if (queue.order_by)
        return read_number(run, queue.order_by, e);
    switch (queue.order) {
    case Order::fifo: return 0;
    case Order::lifo: return -static_cast<double>(run.last_order);
    default: return run.streams[queue.order_stream].uniform();
    }
}

[[gnu::noinline]] bool can_pass_through(Run& run, Index n, Index e) {
    return find_exit(run, n, e, false).has_value();
}

[[gnu::noinline]] bool pass_through(Run& run, Index n, Index e) {
    const auto exit = find_exit(run, n, e);
    if (exit)
        move(run, n, e, exit->way);
    return exit.has_value();
}

} // namespace

bool queue_accepts(Run& run, Index n, Index e) {
    const QueuePlan& queue = run.plan->queues[run.plan->nodes[n].part];
    if (queue.capacity == 0)
        return can_pass_through(run, n, e);
    // One that comes back from the group's own machines frees a machine, and so a place.
    return run.nodes[n].inside.value() < queue.capacity + (run.entities[e].node == queue.machines ? 1 : 0);
}

void enter_queue(Run& run, Index n, Index e) {
    const QueuePlan& queue = run.plan->queues[run.plan->nodes[n].part];
    Entity& entity = run.entities[e];
    entity.since = run.now;
    entity.order = ++run.last_order;
    entity.rank = queue.order == Order::priority && !queue.order_by ? -entity.priority : rank_in_queue(run, queue, e);
    bind_link(run, n, e);
    if (queue.capacity == 0 && pass_through(run, n, e))
        return;
    step_forward(run, e);
    if (!queue.patience)
        return;
    if (const Tick patience = read_duration(run, queue.patience, e); patience == 0)
        on_patience_end(run, e);
    else
        entity.timer = run.set_timer(run.now + patience, Timer::patience_ends, e);
}

void leave_queue(Run& run, const NodePlan& node, Entity& entity, Index e, bool times_out) {
    const Index part = node.part;
    const Formula& target = run.plan->queues[part].target;
    run.cancel(entity.timer);
    run.observed(part, entity.type)
        .add(run.now - entity.since, target && !times_out ? read_duration(run, target, e) : no_time);
    if (times_out) {
        ++run.queues[part].timed_out;
        run.note(TraceEvent::Kind::timed_out, entity.node, e);
    }
}

[[gnu::noinline]] void on_patience_end(Run& run, Index e) {
    const Index n = run.entities[e].node;
    std::vector<QueueState::Late>& late = run.queues[run.plan->nodes[n].part].late;
    late.push_back({e, run.entities[e]});
    std::ranges::push_heap(late, gives_up_later);
    run.nodes[n].has_other_moves = true;
    run.wake(n);
}

Index first_to_give_up(Run& run, Index n) {
    std::vector<QueueState::Late>& late = run.queues[run.plan->nodes[n].part].late;
    while (!late.empty()) {
        if (const Entity& entity = run.entities[late[0].index];
            entity.node == n && entity.order == late[0].entity.order)
            return late[0].index;
        std::ranges::pop_heap(late, gives_up_later);
        late.pop_back();
    }
    run.nodes[n].has_other_moves = false;
    return none;
}

} // namespace takt::inline core
