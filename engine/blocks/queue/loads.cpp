// The queue of a group whose machines take several entities at a time. Those that match share a lane.
#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/queue/queue.hpp"

namespace takt::inline core {

std::int64_t Queue::least_load(Run& run, const Lane& lane) const {
    const Entity& first = run.entities[lane.head(run.entities)];
    const auto& loads = own_plan().loads;
    return std::min(read_size(run, loads.size, first), loads.least ? read_size(run, loads.least, first) : unlimited);
}

/// When the lane may go although it is too small.
Tick Queue::end_of_gathering(Run& run, const Lane& lane) const {
    const Formula& max_wait = own_plan().loads.max_wait;
    if (!max_wait)
        return never;
    Tick earliest = run.now;
    lane.for_each(run.entities, [&](const Entity& entity) { earliest = std::min(earliest, entity.since); });
    return std::min(earliest + read_duration(run, max_wait, run.entities[lane.head(run.entities)]), never);
}

bool Queue::holds_back(Run& run, const Entity& entity) const {
    const Lane& lane = ready.lane(entity.lane);
    return lane.size() < least_load(run, lane) && end_of_gathering(run, lane) > run.now;
}

Needs Queue::needs_to_leave(Run& run, const Entity& entity) const {
    if (!offers_loads || !holds_back(run, entity) || end_of_gathering(run, ready.lane(entity.lane)) < never)
        return {};
    return {{.kind = Need::arrivals, .node = index}};
}

void Queue::review(Run& run) {
    if (!own_plan().loads.max_wait)
        return;
    if (plan->reorders)
        reorder(run);
    Tick next = never;
    ready.for_each_lane([&](const Lane& lane) {
        if (lane.size() < least_load(run, lane))
            if (const Tick end = end_of_gathering(run, lane); end > run.now)
                next = std::min(next, end);
    });
    if (std::exchange(next_load_due_, next) != next)
        run.timers.set_for_node(Timer::arrival, index, next);
}

void Queue::on_own_timer(Run& run, const Timer&) {
    run.agenda.wake(*this);
    run.agenda.review(*this);
}

/// The first has been taken from its lane already.
void Queue::send_riders(Run& run, const Entity& first, Way way) {
    const Lane& lane = ready.lane(lane_for(run, *this, first));
    for (std::int64_t room = read_size(run, own_plan().loads.size, first) - 1; room > 0 && !lane.empty(); --room) {
        Entity& rider = run.entities[lane.head(run.entities)];
        ready.remove(run.entities, rider);
        NodeOf::move(run, rider, {way.to, Facility::rider_port});
    }
    run.agenda.review(*this);
}

} // namespace takt::inline core
