// Waits that begin before the queue in which they end: those that a generator gives, and those of entities that are
// taken from the back of another queue.
//
// An entity's wait began when it `entered`, and its place in the line goes by `since`. One that changes lines keeps the
// former, and joins at the back.

#include "engine/blocks/queue/queue.hpp"

namespace takt::inline core {

void Queue::enter_with_earlier_wait(Run& run, Entity& entity, Index port) {
    const Tick began = port == jockey_port ? entity.entered : run.now - run.entities.earlier_wait_of(entity);
    take_in(run, entity);
    entity.entered = began;
    if (port != jockey_port)
        entity.since = began;
    if (const Index slot = run.plan->slots.earlier_wait; slot != none) {
        for (const Index e : run.batches.with_contents(run.entities, entity))
            run.entities.slot(run.entities[e], slot) = unset;
        run.entities.slot(entity, slot + 1) = std::bit_cast<double>(run.now);
    }
    give_rank(run, entity);
    if (own_plan().has_named_order() && own_plan().order == QueuePlan::Order::lifo) {
        entity.rank = -static_cast<double>(entity.since);
        entity.order = -entity.order;
    }
    if (!plan->links_from_back.empty())
        run.agenda.wake(*this);
    go_on_or_wait(run, entity, run.now - began,
                  [&] { ready.insert(run.entities, entity, lane_for(run, *this, entity)); });
}

/// It has had its place only since it really came, which tells when a deadlock formed.
Occupants Queue::occupants_for(const Run& run, const Entity& entity) const {
    const Index slot = run.plan->slots.earlier_wait;
    return {{entity.index, slot == none ? entity.since : std::bit_cast<Tick>(run.entities.slot(entity, slot + 1))}};
}

Move Queue::move_from_back(Run& run) {
    bool is_in_order = !plan->reorders;
    for (const LinkPlan& link : plan->links_from_back) {
        const Way way{&run.nodes[link.to], link.port};
        const bool asks_each = link.when.usage().entity;
        if (ready.empty() || (!way.to->is_selective && !has_room(*way.to)) ||
            (link.when && !asks_each && read_number(run, link.when) == 0))
            continue;
        if (!std::exchange(is_in_order, true))
            reorder(run);
        Entity* last = nullptr;
        ready.for_each(run.entities, [&](const Entity& seen) {
            Entity& entity = run.entities[seen.index];
            if ((!last || ready.is_before(run.entities, *last, entity)) &&
                (!asks_each || read_number(run, link.when, entity) != 0) && core::accepts(run, way, entity))
                last = &entity;
        });
        if (last)
            return {MoveClass::time_out, false, last, way};
    }
    return {};
}

} // namespace takt::inline core
