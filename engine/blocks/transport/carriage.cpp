// An entity's way through a transport, from when it has a unit or needs none.
#include "engine/blocks/transport/carriage.hpp"
#include "engine/moves/travel.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {

bool Carriage::accepts(Run& run, Entity& entity, Index) {
    const Claim* const lacking = first_lacking(run, own_plan().unit, &entity);
    if (lacking)
        enlist(run, *lacking, entity);
    return !lacking;
}

void Carriage::enter(Run& run, Entity& entity, Index port) {
    begin_stay(run, entity);
    const int to = destination(run, entity, node_along(way_of(run, entity)));
    if (to < 0)
        return offer_on_its_way(run, entity);
    if (free_trips_.empty()) {
        free_trips_.push_back(static_cast<Index>(trips_.size()));
        trips_.emplace_back();
    }
    entity.server = free_trips_.back();
    free_trips_.pop_back();
    Trip& trip = trips_[entity.server];
    trip = {.entity = entity.index, .journey = {.from = last_place(run, entity), .to = to}};
    if (port != unaided_port)
        take_units(run, own_plan().unit, {Taker::work, index, entity.index}, run.now - entity.since);
    go_on_from(run, entity, trip);
}

void Carriage::on_timer(Run& run, Entity& entity) {
    Trip& trip = trips_[entity.server];
    trip.stage = static_cast<Trip::Stage>(trip.stage + 1);
    go_on_from(run, entity, trip);
}

/// Begins the trip's stage, and passes over those that take no time.
void Carriage::go_on_from(Run& run, Entity& entity, Trip& trip) {
    for (; trip.stage != Trip::arrived; trip.stage = static_cast<Trip::Stage>(trip.stage + 1)) {
        trip.began = run.now;
        trip.ends = begin_stage(run, entity, trip);
        if (trip.ends > run.now)
            return run.timers.set(entity, trip.ends);
    }
    run.entities.slot(entity, run.plan->slots.place) = trip.journey.to;
    offer_on_its_way(run, entity);
}

/// Returns when it ends.
Tick Carriage::begin_stage(Run& run, Entity& entity, Trip& trip) {
    const CarriagePlan& own = own_plan();
    const std::span<const Grant> unit = unit_of(run, entity);
    if (trip.stage == Trip::fetching)
        return arrival_of(run, unit);
    if (trip.stage != Trip::travelling) {
        const Formula& time = trip.stage == Trip::loading ? own.load : own.unload;
        return time ? std::min(run.now + read_duration(run, time, entity), never) : run.now;
    }
    if (unit.empty())
        trip.journey = walk(run, index, entity, own.speed, trip.journey.to);
    else
        trip.journey = carry(run, index, entity, unit[0], trip.journey.to);
    return trip.journey.arrives;
}

void Carriage::offer_on_its_way(Run& run, Entity& entity) {
    entity.since = run.now;
    entity.link = way_of(run, entity);
    go_or_wait(run, entity, [&] { line_up(run, entity); });
}

void Carriage::leave(Run& run, Entity& entity) {
    end_stay(run, entity);
    call_off(run, entity);
    if (entity.server == none)
        return;
    trips_[entity.server].entity = none;
    free_trips_.push_back(std::exchange(entity.server, none));
    if (const std::span<const Grant> unit = unit_of(run, entity); !unit.empty()) {
        run.movers.fleets[unit[0].resource].set_load(unit[0].unit, none);
        give_back_units(run, own_plan().unit, {Taker::work, index, entity.index});
    }
}

} // namespace takt::inline core
