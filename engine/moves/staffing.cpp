#include "engine/moves/staffing.hpp"

#include "engine/model/limits.hpp"
#include "engine/moves/allotment.hpp"
#include "engine/moves/breaks.hpp"
#include "engine/moves/travel.hpp"
#include "engine/moves/units.hpp"
#include "engine/state/reading.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// Keeps the resource's teams up with what `change` does to it.
void change_resource(Run& run, Index index, const auto& change) {
    Resource& resource = run.resources[index];
    const Resource::Counts before = resource.counts();
    change(resource);
    for (const auto [team, position] : run.plan->resources[index].teams) {
        run.resources[team].follow_member(before, resource.counts(), run.now);
        run.staff[team].idle.set(position, resource.free() > 0);
    }
}

void tell_of_taking(Run& run, Index resource) {
    const std::vector<ResourcePlan>& all = run.plan->resources;
    run.tell(all[resource].listeners);
    for (const auto [team, position] : all[resource].teams)
        run.tell(all[team].listeners);
}

/// Which of the free units is taken. While any is free, the lowest that is idle is on duty.
Index choose_unit(const Run& run, Index resource, const Taker& taker) {
    return run.plan->resources[resource].moves() ? nearest_free_unit(run, resource, taker)
                                                 : run.staff[resource].idle.lowest();
}

/// Gives back up to `most` of the taker's units that are `chosen`, the latest first. Returns how many.
std::int64_t return_grants(Run& run, const Taker& taker, std::int64_t most, const auto& chosen) {
    Grants& grants = run.staff.grants(taker);
    std::int64_t returned = 0;
    for (std::size_t n = grants.size(); n-- > 0 && returned < most;) {
        const Grant held = grants[n];
        if (!chosen(held))
            continue;
        const std::int64_t count = std::min(held.count, most - returned);
        returned += count;
        grants[n].count -= count;
        if (taker.use == Taker::seized)
            run.holdings.add(run.entities[taker.holder], {held.resource, -count});
        if (held.unit != none) {
            run.staff[held.resource].units[held.unit].state = Unit::idle;
            run.staff[held.resource].idle.set(held.unit, true);
            count_use(run, held.resource, held.unit);
        }
        change_resource(run, held.resource, [&](Resource& resource) { resource.give_back(count, run.now); });
        announce_units(run, held.resource);
    }
    std::erase_if(grants, [](const Grant& grant) { return grant.count == 0; });
    return returned;
}

} // namespace

const Claim* first_not_allotted(Run& run, const Claims& claims, const Entity* entity) {
    const Allotment allotment(run, claims, entity);
    return allotment.lacks().empty() ? nullptr
                                     : &*std::ranges::find(claims, allotment.lacks().front().claimed, &Claim::resource);
}

void grant_claims(Run& run, const Claims& claims, Taker taker, Tick wait) {
    const Entity* const entity = taker.use == Taker::repair ? nullptr : &run.entities[taker.holder];
    const Allotment allotment(run, claims, entity);
    assert(allotment.lacks().empty());
    FewIndices counted;
    for (const Grant& pick : allotment.picks()) {
        if (pick.count == 0)
            continue;
        for (const Index supplier : {pick.resource, pick.claimed})
            if (!std::ranges::contains(counted, supplier))
                run.resources[counted.emplace_back(supplier)].count_claim(wait);
        grant(run, pick, taker);
    }
}

void grant(Run& run, Grant wanted, const Taker& taker) {
    Roster& roster = run.staff[wanted.resource];
    Grants& grants = run.staff.grants(taker);
    if (!roster.is_numbered)
        grants.push_back(wanted);
    for (std::int64_t n = 0; roster.is_numbered && n < wanted.count; ++n) {
        const bool can_be_had = wanted.unit < run.resources[wanted.resource].on_duty().value() &&
                                roster.units[wanted.unit].state == Unit::idle;
        const Index number = can_be_had ? wanted.unit : choose_unit(run, wanted.resource, taker);
        Unit& unit = roster.units[number];
        unit.state = Unit::in_use;
        unit.taker = taker;
        unit.since = run.now;
        roster.idle.set(number, false);
        grants.push_back({{wanted.resource, 1}, number, wanted.claimed});
        if (run.plan->resources[wanted.resource].moves())
            call_unit(run, wanted.resource, number, taker);
        if (taker.use != Taker::repair)
            for (const Index e : run.batches.with_contents(run.entities, run.entities[taker.holder]))
                remember_unit(run, run.entities[e], grants.back());
    }
    if (taker.use == Taker::seized)
        run.holdings.add(run.entities[taker.holder], wanted);
    change_resource(run, wanted.resource, [&](Resource& resource) { resource.take(wanted.count, run.now); });
    tell_of_taking(run, wanted.resource);
}

void return_claims(Run& run, const Claims& claims, Taker taker) {
    for (const Claim& claim : claims)
        return_grants(run, taker, claim.varies() ? unlimited : claim.count,
                      [&](const Grant& grant) { return grant.claimed == claim.resource; });
}

void return_seized(Run& run, Index entity, Units units) {
    for (const bool is_by_name : {true, false})
        units.count -= return_grants(run, {Taker::seized, none, entity}, units.count, [&](const Grant& grant) {
            return is_by_name ? grant.claimed == units.resource : run.plan->supplies(grant.resource, units.resource);
        });
}

void return_seized_unit(Run& run, Index entity, Index resource, Index unit) {
    return_grants(run, {Taker::seized, none, entity}, 1,
                  [&](const Grant& grant) { return grant.resource == resource && grant.unit == unit; });
}

std::int64_t count_seized(const Run& run, const Entity& entity, Index claimed) {
    std::int64_t count = 0;
    for (const Units units : run.holdings.of(entity))
        count += run.plan->supplies(units.resource, claimed) ? units.count : 0;
    return count;
}

void hand_over_units(Run& run, Entity& from, Entity& to) {
    run.holdings.hand_over(from, to);
    if (!run.tracks_units)
        return;
    for (const Grant& held : std::exchange(run.staff.grants({Taker::seized, none, from.index}), {})) {
        run.staff.grants({Taker::seized, none, to.index}).push_back(held);
        if (held.unit != none)
            run.staff[held.resource].units[held.unit].taker.holder = to.index;
    }
    for (const Index remembered : run.plan->remembered_resources) {
        const ResourcePlan& resource = run.plan->resources[remembered];
        if (is_unset(run.entities.slot(to, resource.memory_slot)))
            for (Index slot = resource.memory_slot; slot < resource.memory_slot + resource.remembered; ++slot)
                run.entities.slot(to, slot) = run.entities.slot(from, slot);
    }
}

void set_units_on_duty(Run& run, Index index, std::int64_t count) {
    Roster& roster = run.staff[index];
    if (roster.is_numbered && count > limits::servers)
        refuse_value(run, run.plan->resources[index].units, nullptr,
                     fmt::format("its units are told apart, so it can have at most {}", limits::servers));
    const std::int64_t before = run.resources[index].on_duty().value();
    std::int64_t resting = run.resources[index].resting().value();
    for (std::int64_t n = std::min(before, count);
         n < std::min<std::int64_t>(std::max(before, count), std::ssize(roster.units)); ++n)
        if (roster.units[n].state == Unit::resting)
            resting += n < count ? 1 : -1;
    change_resource(run, index, [&](Resource& resource) { resource.set_on_duty(count, resting, run.now); });
    for (auto number = static_cast<Index>(roster.units.size()); roster.is_numbered && number < count; ++number) {
        roster.units.emplace_back();
        roster.idle.resize(number + 1);
        roster.idle.set(number, true);
        start_clocks(run, index, number);
    }
}

void set_resting(Run& run, Index index, Index unit, bool is_resting) {
    run.staff[index].units[unit].state = is_resting ? Unit::resting : Unit::idle;
    run.staff[index].idle.set(unit, !is_resting);
    // One that is off duty takes nothing from those who are on.
    change_resource(run, index, [&](Resource& resource) {
        if (const Resource::Counts counts = resource.counts(); unit < counts.on_duty)
            resource.set_on_duty(counts.on_duty, counts.resting + (is_resting ? 1 : -1), run.now);
    });
    is_resting ? tell_of_taking(run, index) : announce_units(run, index);
}

} // namespace takt::inline core
