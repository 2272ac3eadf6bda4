// What a transport says of itself: what its entities wait for, and where they are.
#include "engine/blocks/transport/carriage.hpp"
#include "engine/floor/ways.hpp"
#include "engine/moves/travel.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {

/// One that is only imagined may be among those who need no unit.
Needs Carriage::needs_to_enter(const Run& run, const Entity& entity, Index) const {
    Needs needs;
    if (entity.index != none)
        add_needs(run, own_plan().unit, &entity, index, needs);
    return needs;
}

/// Empty for one that has no unit.
std::string Carriage::carrier_of(const Run& run, const Entity& entity) const {
    const std::span<const Grant> unit = unit_of(run, entity);
    return unit.empty() ? "" : run.plan->unit_name(unit[0].resource, unit[0].unit);
}

Wait Carriage::waits_for(const Run& run, const Entity& entity) const {
    const Trip& trip = trips_[entity.server];
    const std::string& from = run.plan->ways().name(trip.journey.from);
    const std::string& to = run.plan->ways().name(trip.journey.to);
    const std::string carrier = carrier_of(run, entity);
    if (trip.stage == Trip::fetching)
        return {.doing = fmt::format("{} is coming for it, and is at {}", carrier, from), .before_timer = " at"};
    if (trip.stage != Trip::travelling)
        return {trip.stage == Trip::loading ? "It is being loaded at " + from : "It is being unloaded at " + to};
    return {.doing = fmt::format("{} from {} to {}", carrier.empty() ? "It walks" : carrier + " carries it", from, to),
            .before_timer = ", and is there at"};
}

Occupants Carriage::occupants_for(const Run&, const Entity& entity) const {
    Occupant occupant{entity.index, entity.since};
    if (entity.server != none)
        occupant.units = own_plan().unit;
    return {occupant};
}

std::string Carriage::why_not_gone(Run& run, const Entity& entity, const std::string& reasons) {
    const std::string carrier = carrier_of(run, entity);
    return fmt::format("It is there, but {}: {}", carrier.empty() ? "waits" : "keeps " + carrier, reasons);
}

std::string_view Carriage::timer_text(const Run& run, const Timer& timer) const {
    return std::array{"is fetched", "loading ends", "gets there",
                      "unloading ends"}[trips_[run.entities[timer.subject()].server].stage];
}

ServerView Carriage::view_of(const Run& run, const Entity& entity) const {
    using enum ServerView::State;
    if (entity.server == none)
        return {blocked, token_of(run, entity)};
    const Trip& trip = trips_[entity.server];
    return {std::array{setup, loading, working, unloading, blocked}[trip.stage], token_of(run, entity), trip.began,
            trip.ends};
}

void Carriage::show(const Run& run, BlockView& view, std::size_t most_servers) const {
    view.occupied = inside.value();
    if (own_plan().unit.empty()) {
        for (std::size_t n = 0; n < trips_.size() && view.carriers.size() < most_servers; ++n)
            if (trips_[n].entity != none)
                view.carriers.push_back(view_of(run, run.entities[trips_[n].entity]));
        return;
    }
    const Index claimed = own_plan().unit[0].resource;
    view.on_duty = run.resources[claimed].on_duty().value();
    view.occupied = run.resources[claimed].in_use().value();
    for (const Index resource : run.plan->suppliers(claimed)) {
        const std::vector<Unit>& units = run.staff[resource].units;
        for (Index n = 0; n < units.size() && view.carriers.size() < most_servers; ++n) {
            using enum ServerView::State;
            const Unit& unit = units[n];
            if (unit.state == Unit::in_use && unit.taker.node == index)
                view.carriers.push_back(view_of(run, run.entities[unit.taker.holder]));
            else
                view.carriers.push_back({unit.state == Unit::in_use                       ? working
                                         : n >= run.resources[resource].on_duty().value() ? off_duty
                                         : unit.state == Unit::resting                    ? planned
                                                                                          : idle});
        }
    }
    // Before the run has begun there are no units yet.
    view.carriers.resize(std::max(view.carriers.size(), std::min<std::size_t>(view.on_duty, most_servers)));
}

/// Those who are on a unit are shown with that.
void Carriage::show_movement(const Run& run, Snapshot& snapshot) const {
    constexpr std::size_t most_waiting = 300;
    const auto add_standing = [&](const Entity& entity) {
        const int place = last_place(run, entity);
        snapshot.travellers.push_back(
            {{.from = place, .to = place}, TravellerView::State::idle, token_of(run, entity)});
    };
    for (const Trip& trip : trips_) {
        if (trip.entity == none)
            continue;
        const Entity& entity = run.entities[trip.entity];
        if (trip.stage < Trip::travelling)
            add_standing(entity);
        else if (own_plan().unit.empty())
            snapshot.travellers.push_back({trip.journey, TravellerView::State::in_use, token_of(run, entity)});
    }
    for (const Index e : run.nodes[index - 1].ready.first(run.entities, most_waiting))
        add_standing(run.entities[e]);
}

} // namespace takt::inline core
