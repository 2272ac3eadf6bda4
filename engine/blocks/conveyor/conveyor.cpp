// Taking an entity, carrying it and letting it go.
#include "engine/blocks/conveyor/conveyor.hpp"

#include "engine/plan/graph.hpp"

namespace takt::inline core {

Conveyor::Conveyor(const ConveyorPlan& own) : NodeOf(own), belt_(own.size), last_due_(own.stops.size()) {
    duty.add(1, 0);
}

void Conveyor::enter(Run& run, Entity& entity, Index) {
    peak.note(inside.value(), run.now);
    begin_stay(run, entity);
    belt_.put_on(entity.index, run.now);
    if (inside.value() == 1)
        time_first(run);
    replan(run);
}

void Conveyor::on_timer(Run& run, Entity& entity) {
    first_is_at_end_ = true;
    replan(run);
    offer(run, entity);
}

void Conveyor::leave(Run& run, Entity& entity) {
    peak.note(inside.value(), run.now);
    end_stay(run, entity);
    belt_.take_off_first(run.now);
    first_is_at_end_ = false;
    if (inside.value() > 0)
        time_first(run);
    replan(run);
}

void Conveyor::on_own_timer(Run& run, const Timer& timer) {
    timer.kind() == Timer::stoppage ? on_stop_timer(run, timer.stamp) : replan(run);
}

bool Conveyor::follow(Run& run) {
    const bool was_working = is_working();
    duty.set(read_count(run, own_plan().on_duty), run.now);
    switch_over(run, was_working);
    return false;
}

void Conveyor::time_first(Run& run) {
    run.timers.set(run.entities[belt_.riders().front().entity], run.now + belt_.run_to_end(run.now));
}

void Conveyor::replan(Run& run) {
    blocked.set(is_working() && first_is_at_end_ ? 1 : 0, run.now);
    belt_.set_running(is_working() && (own_plan().accumulates || !first_is_at_end_), run.now);
    const Tick to_room = belt_.run_to_room(run.now);
    const Tick room_at = belt_.is_running() && to_room > 0 && to_room < never ? run.now + to_room : never;
    if (std::exchange(room_at_, room_at) != room_at)
        run.timers.set_for_node(Timer::arrival, index, room_at);
    const std::int64_t places = is_working() && to_room == 0 ? plan->capacity : 0;
    if (std::exchange(capacity, places) < places)
        announce_room(run);
}

void Conveyor::switch_over(Run& run, bool was_working) {
    const bool is_planned = stop_ != none && own_plan().stops[stop_].is_planned;
    down.set(stop_ != none && !is_planned ? duty.value() : 0, run.now);
    planned.set(is_planned ? duty.value() : 0, run.now);
    replan(run);
    if (was_working == is_working() || inside.value() == 0)
        return;
    Entity& first = run.entities[belt_.riders().front().entity];
    if (!first_is_at_end_)
        return was_working ? run.timers.cancel(first) : time_first(run);
    was_working ? ready.remove(run.entities, first) : line_up(run, first);
    run.agenda.wake(*this);
    // The first has begun or ceased to count as waiting for their units.
    for (const Index chooser : choosers_for(*run.plan, index))
        for (const Index target : (*run.plan)[chooser].targets)
            if (run.nodes[target].counts_waiting)
                run.agenda.review(run.nodes[target]);
}

void Conveyor::clear_own_statistics(Tick now) {
    peak.clear(inside.value(), now);
    for (Level* level : {&duty, &blocked, &down, &planned})
        level->clear(now);
    failures = 0;
}

} // namespace takt::inline core
