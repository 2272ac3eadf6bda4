#include "engine/blocks/queue/queue.hpp"

#include "engine/blocks/transport/carriage.hpp"

#include <fmt/format.h>

namespace takt::inline core {

Carriage& Queue::carriage(const Run& run) const {
    return node<Carriage>(run, plan->only_way);
}

bool Queue::accepts(Run& run, Entity& entity, Index) {
    if (plan->dispatches && carriage(run).will_pass(run, entity))
        return true;
    if (plan->passes_through)
        return move_by_choice(run, *this, entity).is_possible();
    // One that comes back from the group's own machines frees a machine, and so a place.
    return inside.value() < capacity + (entity.node == own_plan().own_machines ? 1 : 0);
}

Needs Queue::needs_to_enter(const Run&, const Entity& entity, Index) const {
    return entity.node == own_plan().own_machines ? Needs() : need_of_place(entity);
}

void Queue::enter(Run& run, Entity& entity, Index port) {
    if (!is_plain || !is_simple_)
        return enter_with_features(run, entity, port);
    if (!may_go_at_once(run))
        return wait_plainly(run, entity);
    // A length that does not outlast its instant counts for nothing.
    admit(run, entity, Path::plain);
    entity.since = run.now;
    waits[entity.type].add(0, no_time);
    send(run, entity, only_way, Path::plain);
}

void Queue::wait_plainly(Run& run, Entity& entity) {
    take_in(run, entity, Path::plain);
    entity.rank = -entity.priority;
    if (has_room(*only_way.to))
        run.agenda.wake_before_waiting(*this);
    join_line(run, entity, Path::plain);
}

void Queue::enter_with_features(Run& run, Entity& entity, Index port) {
    const QueuePlan& own = own_plan();
    if (own.has_carried_waits) [[unlikely]]
        return enter_with_earlier_wait(run, entity, port);
    take_in(run, entity);
    if (own.dispatches && !carriage(run).dispatch(run, entity)) {
        change_length(-1, run.now);
        return send(run, entity, {only_way.to, Carriage::unaided_port}, Path::general);
    }
    if (own.offers_by_priority)
        entity.rank = -entity.priority;
    else
        give_rank(run, entity);
    go_on_or_wait(run, entity, 0, [&] { join_line(run, entity); });
}

void Queue::leave_with_features(Run& run, Entity& entity) {
    change_length(-1, run.now);
    entity.since = entity.entered;
    if (own_plan().order != QueuePlan::Order::shared)
        count_wait(run, entity, run.now - entity.since);
}

void Queue::count_wait(Run& run, const Entity& entity, Tick wait) {
    waits[entity.type].add(wait, own_plan().target ? read_duration(run, own_plan().target, entity) : no_time);
}

void Queue::count_sharers(Run& run, std::int64_t more) {
    if (more == 0)
        return;
    change_length(more, run.now);

    // Those who read its length listen to both its entering and its leaving.
    announce_room(run);
}

void Queue::give_rank(Run& run, Entity& entity) {
    const QueuePlan& own = own_plan();
    if (own.reorders) {
        // The times of its route are drawn now, so that it does not matter when the order is first worked out.
        if (std::ranges::any_of(own.order_by, [](const Formula& key) { return key.usage().reads(Source::work_left); }))
            work_left(run, entity);
        entity.rank = 0;
        for (Index n = 0; n < own.further_ranks; ++n)
            run.entities.slot(entity, run.plan->slots.further_ranks + n) = 0;
        return;
    }
    if (!own.has_named_order())
        return read_ranks(run, entity);
    switch (own.order) {
    case QueuePlan::Order::priority: entity.rank = -entity.priority; break;
    case QueuePlan::Order::shared:
    case QueuePlan::Order::fifo: entity.rank = 0; break;
    case QueuePlan::Order::lifo: entity.rank = -static_cast<double>(entity.order); break;
    case QueuePlan::Order::random: entity.rank = run.draws.streams[own.order_stream].uniform(); break;
    case QueuePlan::Order::nearest: break;
    }
}

void Queue::read_ranks(Run& run, Entity& entity) {
    if (own_plan().order == QueuePlan::Order::nearest)
        entity.rank = carriage(run).distance_to_free_unit(run, entity);
    const std::vector<Formula>& keys = own_plan().order_by;
    for (Index n = 0; n < keys.size(); ++n) {
        const double rank = read_number(run, keys[n], entity);
        (n == 0 ? entity.rank : run.entities.slot(entity, run.plan->slots.further_ranks + n - 1)) = rank;
    }
}

void Queue::reorder(Run& run) {
    ready.for_each(run.entities, [&](const Entity& entity) { read_ranks(run, run.entities[entity.index]); });
    ready.sort_again(run.entities);
}

/// Its patience has run out. Where the order changes, those who give up together do so as they came.
void Queue::on_timer(Run& run, Entity& entity) {
    Impatient& one = impatient_.emplace_back(Impatient{.order = entity.order, .entity = entity.index});
    for (Index n = 0; n <= plan->further_ranks && !plan->reorders; ++n)
        one.ranks.push_back(n == 0 ? entity.rank : run.entities.slot(entity, run.plan->slots.further_ranks + n - 1));
    std::ranges::push_heap(impatient_, std::greater());
    has_other_moves = true;
    run.agenda.wake(*this);
}

Move Queue::other_move(Run& run) {
    for (; !impatient_.empty(); impatient_.pop_back()) {
        Entity& entity = run.entities[impatient_.front().entity];
        if (entity.node == index && entity.order == impatient_.front().order)
            return {MoveClass::time_out, false, &entity, {&run.nodes[plan->timeout->to], plan->timeout->port}};
        std::ranges::pop_heap(impatient_, std::greater());
    }
    has_other_moves = !plan->links_from_back.empty();
    return move_from_back(run);
}

void Queue::make_other_move(Run& run, const Move& move) {
    Entity& entity = *move.entity;
    // Those whose patience has run out go first, so any other is from the back.
    const bool is_from_back = impatient_.empty();
    if (is_from_back) {
        run.timers.cancel(entity);
    } else {
        std::ranges::pop_heap(impatient_, std::greater());
        impatient_.pop_back();
    }
    has_other_moves = !impatient_.empty() || !plan->links_from_back.empty();
    ready.remove(run.entities, entity);
    run.agenda.wake(*this);
    if (offers_loads)
        run.agenda.review(*this);
    change_length(-1, run.now);
    if (is_from_back && move.way.to->plan->kind == BlockKind::queue && !move.way.to->plan->dispatches)
        return send(run, entity, {move.way.to, jockey_port}, Path::general, false);
    waits[entity.type].add(run.now - entity.entered, no_time);
    ++timed_out;
    if (plan->dispatches)
        carriage(run).call_off(run, entity);
    run.note(TraceEvent::Kind::timed_out, index, &entity);
    send(run, entity, move.way, Path::general, false);
}

/// Its patience runs on, but it gives up only when it can move again.
Tick Queue::stand_still(Run& run, Entity& entity) {
    if (std::erase_if(impatient_, [&](const Impatient& one) { return one.order == entity.order; }) == 0)
        return Node::stand_still(run, entity);
    std::ranges::make_heap(impatient_, std::greater());
    return run.now;
}

void Queue::go_on(Run& run, Entity& entity, Tick due, Tick) {
    due <= run.now ? on_timer(run, entity) : run.timers.set_deadline(entity, due);
}

std::string Queue::why_not_gone(Run& run, const Entity& entity, const std::string& reasons) {
    std::int64_t ahead = 0;
    ready.for_each(run.entities,
                   [&](const Entity& other) { ahead += ready.is_before(run.entities, other, entity) ? 1 : 0; });
    const std::string place =
        ahead == 0 ? "It is first in line" : fmt::format("{} {} ahead of it", ahead, ahead == 1 ? "is" : "are");
    const Lane& lane = ready.lane(entity.lane);
    const std::string why =
        offers_loads && holds_back(run, entity)
            ? fmt::format("its load has {} of the {} that it needs to start", lane.size(), least_load(run, lane))
            : reasons;
    return fmt::format("It waits: {}. {}{}", why, place, entity.timer == 0 ? "" : ", and it gives up at");
}

void Queue::clear_own_statistics(Tick now) {
    peak.clear(inside.value(), now);
    waits.clear();
    timed_out = 0;
}

} // namespace takt::inline core
