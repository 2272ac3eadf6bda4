#include "engine/moves/travel.hpp"

#include "engine/floor/ways.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// A transport needs its unit where the entity is.
int place_of_taker(const Run& run, const Taker& taker) {
    const NodePlan& node = (*run.plan)[taker.node];
    return node.kind == BlockKind::transport ? last_place(run, run.entities[taker.holder]) : node.place;
}

/// What is nowhere is everywhere at once.
double metres_from(const Run& run, int from, int to) {
    return from < 0 || to < 0 || from == to ? 0 : run.plan->ways().distance(from, to);
}

/// With its distance. One must be free.
std::pair<double, Index> nearest_free(const Run& run, Index resource, int place) {
    const IndexSet& idle = run.staff[resource].idle;
    const std::int64_t on_duty = run.resources[resource].on_duty().value();
    std::pair best(Ways::endless, none);
    for (Index unit = idle.lowest(); unit != none && unit < on_duty && best.first > 0;
         unit = idle.lowest_from(unit + 1))
        best = std::min(best, {metres_from(run, run.movers.fleets[resource].place_of(unit), place), unit});
    return best;
}

/// `who` is asked only for the message. Without a node, that names no block.
Tick time_of_way(const Run& run, Index node, int from, int to, double speed, const auto& who) {
    const double metres = metres_from(run, from, to);
    if (metres < Ways::endless)
        return to_ticks(metres / speed);
    const std::string message = fmt::format("{} is stranded: {}", who(), run.plan->ways().no_way(from, to));
    if (node != none)
        run.fault(node, message);
    throw RunFault(fmt::format("at {}: {}", run.time_text(run.now), message), {});
}

void note_journey(Run& run, Index node, const Entity* entity, const Journey& journey) {
    if (journey.from == journey.to)
        return;
    ++run.movers.traffic[{journey.from, journey.to}];
    run.note(TraceEvent::Kind::set_off, node, entity);
    if (run.tracing)
        run.trace.back().journey = journey;
}

Journey send_unit(Run& run, Index node, Index resource, Index unit, int to, Errand errand,
                  const Entity* load = nullptr) {
    Fleet& fleet = run.movers.fleets[resource];
    if (fleet.place_of(unit) == to)
        return fleet[unit].last;
    const Tick time = time_of_way(run, node, fleet.place_of(unit), to, run.plan->resources[resource].speed,
                                  [&] { return run.plan->unit_name(resource, unit); });
    const Journey journey = fleet.send(unit, to, time, errand, run.now);
    note_journey(run, node, load, journey);
    return journey;
}

TravellerView::State state_of_unit(const Run& run, Index resource, Index unit) {
    using enum TravellerView::State;
    const std::vector<Unit>& units = run.staff[resource].units;
    const Unit::State state = unit < units.size() ? units[unit].state : Unit::idle;
    return state == Unit::in_use                              ? in_use
           : state == Unit::resting                           ? stopped
           : unit < run.resources[resource].on_duty().value() ? idle
                                                              : off_duty;
}

} // namespace

Index nearest_free_unit(const Run& run, Index resource, const Taker& taker) {
    return nearest_free(run, resource, place_of_taker(run, taker)).second;
}

double distance_to_nearest_free(const Run& run, Index claimed, int place) {
    for (const Index resource : run.plan->suppliers(claimed))
        if (run.resources[resource].free() > 0)
            return nearest_free(run, resource, place).first;
    return Ways::endless;
}

void call_unit(Run& run, Index resource, Index unit, const Taker& taker) {
    if (const int place = place_of_taker(run, taker); place >= 0)
        send_unit(run, taker.node, resource, unit, place, Errand::call);
}

Tick arrival_of(const Run& run, std::span<const Grant> units) {
    Tick last = run.now;
    for (const Grant& grant : units)
        if (run.plan->resources[grant.resource].moves())
            last = std::max(last, run.movers.fleets[grant.resource].arrival_of(grant.unit));
    return last;
}

Tick send_to_break(Run& run, Index resource, Index unit, int place) {
    const Errand errand = unit < run.resources[resource].on_duty().value() ? Errand::rest : Errand::off_duty;
    return std::max(run.now, send_unit(run, none, resource, unit, place, errand).arrives);
}

Journey carry(Run& run, Index node, const Entity& entity, const Grant& unit, int to) {
    run.movers.fleets[unit.resource].set_load(unit.unit, entity.index);
    return send_unit(run, node, unit.resource, unit.unit, to, Errand::load, &entity);
}

Journey walk(Run& run, Index node, const Entity& entity, double speed, int to) {
    Journey journey{.from = last_place(run, entity), .to = to, .departs = run.now};
    const Tick time = time_of_way(run, node, journey.from, to, speed, [&] { return run.entity_text(entity); });
    journey.arrives = std::min(run.now + time, never);
    note_journey(run, node, &entity, journey);
    return journey;
}

void show_movement(const Run& run, Snapshot& snapshot) {
    for (Index resource = 0; resource < run.plan->outline.model.resources.size(); ++resource) {
        const ResourcePlan& own = run.plan->resources[resource];
        // Those of a later shift are at home from the start.
        const std::int64_t units = own.most < unlimited ? own.most : std::ssize(run.staff[resource].units);
        for (Index unit = 0; own.moves() && unit < units; ++unit)
            if (const Fleet::Mover mover = run.movers.fleets[resource][unit]; mover.last.to >= 0)
                snapshot.travellers.push_back({mover.journey_at(run.now), state_of_unit(run, resource, unit),
                                               mover.load == none ? Token() : token_of(run, run.entities[mover.load])});
    }
    for (const auto& node : run.nodes)
        node->show_movement(run, snapshot);
    for (const auto& [places, journeys] : run.movers.traffic)
        snapshot.traffic.push_back({places.first, places.second, journeys});
}

} // namespace takt::inline core
