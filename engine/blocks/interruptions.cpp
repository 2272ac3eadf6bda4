// Pre-emption and pauses: one rule for who gives way, and for how interrupted work goes on.
#include "engine/blocks/blocks.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

Index facility_of(const Run& run, Index e) {
    return run.plan->nodes[run.entities[e].node].part;
}

void sort_by_weakness(const Run& run, FewIndices& running) {
    std::ranges::sort(running, [&](Index a, Index b) { return goes_before(run.entities[a], run.entities[b]); });
}

std::int64_t units_used(const Run& run, Index e, Index resource) {
    const Claims& uses = run.plan->facilities[facility_of(run, e)].uses;
    const auto claim = std::ranges::find(uses, resource, &Claim::resource);
    return claim == uses.end() ? 0 : claim->units;
}

bool may_preempt(const Run& run, Index facility, Index e) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    return plan.preempt != FacilityPlan::Preempt::no && run.entities[e].priority >= plan.preempt_from &&
           run.facilities[facility].duty > 0;
}

/// The entity that would lose its server to `e`, or `none`.
Index loser_of_server(const Run& run, Index facility, Index e) {
    const FacilityState& state = run.facilities[facility];
    if (state.interruptible.size == 0)
        return none;
    const Index weakest = state.interruptible.head(run.entities);
    return run.entities[weakest].priority < run.entities[e].priority ? weakest : none;
}

/// Adds to `chosen` those who must give up units for `e` to start. False if that is not enough.
[[gnu::noinline]] bool add_losers_of_units(const Run& run, const Claims& uses, Index e, FewIndices& chosen) {
    const auto lack_of = [&](const Claim& claim) {
        const ResourceState& resource = run.resources[claim.resource];
        std::int64_t lack = resource.in_use.value() + claim.units - resource.units;
        for (const Index victim : chosen)
            lack -= units_used(run, victim, claim.resource);
        return lack;
    };
    const auto is_short = [&](const Claim& claim) { return lack_of(claim) > 0; };
    FewIndices running;
    for (const Claim& claim : uses)
        if (const std::int64_t lack = lack_of(claim); lack > 0)
            for (const Index user : run.plan->resources[claim.resource].interruptible_users)
                if (run.plan->facilities[user].preempt != FacilityPlan::Preempt::no)
                    run.facilities[user].interruptible.gather_first(run.entities, lack + chosen.size(), running);
    sort_by_weakness(run, running);
    for (const Index victim : running) {
        const auto helps = [&](const Claim& claim) {
            return units_used(run, victim, claim.resource) > 0 && is_short(claim);
        };
        if (run.entities[victim].priority < run.entities[e].priority && std::ranges::count(chosen, victim) == 0 &&
            std::ranges::any_of(uses, helps))
            chosen.push_back(victim);
    }
    return std::ranges::none_of(uses, is_short);
}

/// Finds the work that must be interrupted for `e` to start, the loser of its server first. False if none would do.
bool choose_victims(const Run& run, Index facility, Index e, FewIndices& chosen) {
    if (spare_for(run, facility, e) <= 0) {
        const Index loser = loser_of_server(run, facility, e);
        if (loser == none)
            return false;
        chosen.push_back(loser);
    }
    const Claims& uses = run.plan->facilities[facility].uses;
    return uses.empty() || add_losers_of_units(run, uses, e, chosen);
}

[[gnu::noinline]] bool finds_victims(const Run& run, Index facility, Index e) {
    FewIndices victims;
    return choose_victims(run, facility, e, victims);
}

/// Takes the entity from its server, to wait inside the facility.
[[gnu::noinline, gnu::flatten]] void displace(Run& run, Index e) {
    const Post post(run, facility_of(run, e), run.entities[e].server);
    halt(run, post);
    run.note(TraceEvent::Kind::interrupted, post.plan.node, e, post.number);
    if (e >= run.displaced_work.size())
        run.displaced_work.resize(run.entities.size());
    run.displaced_work[e] = {post.server.whole_work, post.server.work_left};
    leave_facility(run, post);
    wait_to_resume(run, post.state.displaced, e);
    disturb(run, post.facility);
}

void pause_above_duty(Run& run, Index facility) {
    const FacilityState& state = run.facilities[facility];
    while (run.plan->facilities[facility].pauses && state.running() > state.duty)
        displace(run, state.interruptible.head(run.entities));
}

void pause_above_units(Run& run, const FewIndices& resources) {
    const auto excess_of = [&](Index resource) {
        return run.resources[resource].in_use.value() - run.resources[resource].units;
    };
    const auto is_overdrawn = [&](const Claim& claim) { return excess_of(claim.resource) > 0; };
    FewIndices running;
    for (const Index resource : resources)
        if (const std::int64_t excess = excess_of(resource); excess > 0)
            for (const Index user : run.plan->resources[resource].interruptible_users)
                if (run.plan->facilities[user].pauses)
                    run.facilities[user].interruptible.gather_first(run.entities, excess, running);
    sort_by_weakness(run, running);
    for (const Index e : running)
        if (run.entities[e].server != none &&
            std::ranges::any_of(run.plan->facilities[facility_of(run, e)].uses, is_overdrawn))
            displace(run, e);
}

} // namespace

void disturb(Run& run, Index facility) {
    const FacilityState& state = run.facilities[facility];
    const FacilityPlan& plan = run.plan->facilities[facility];
    run.nodes[plan.node].has_other_moves = state.halted.size > 0 || state.displaced.size > 0;
    run.tell(run.plan->nodes[plan.node].on_leave);
    if (!plan.uses.empty())
        run.review(plan.node);
}

bool can_preempt(Run& run, Index facility, Index e) {
    if (!may_preempt(run, facility, e))
        return false;
    if (run.plan->facilities[facility].uses.empty())
        return loser_of_server(run, facility, e) != none;
    return finds_victims(run, facility, e);
}

[[gnu::noinline]] Index make_room(Run& run, Index facility, Index e) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    FewIndices victims;
    if (!may_preempt(run, facility, e) || !choose_victims(run, facility, e, victims))
        run.fault(plan.node, fmt::format("{} was let in by its priority, which its generator's set then "
                                         "lowered. Give the priority to its type.",
                                         run.entity_text(e)));
    const Index vacated = run.facilities[facility].spare() > 0 ? none : run.entities[victims.front()].server;
    for (const Index victim : victims) {
        const Index loser = facility_of(run, victim);
        ++run.facilities[loser].totals.preempted;
        displace(run, victim);
        if (run.plan->facilities[loser].preempt == FacilityPlan::Preempt::restart)
            run.displaced_work[victim].left = run.displaced_work[victim].whole;
    }
    return vacated;
}

[[gnu::noinline]] void pause_excess(Run& run) {
    FewIndices resources;
    run.shifted_levels.for_each([&](Index n) {
        run.shifted_levels.set(n, false);
        if (const auto [kind, of] = run.plan->levels[n]; kind == LevelPlan::units) {
            resources.push_back(of);
        } else {
            staff(run, of);
            pause_above_duty(run, of);
        }
    });
    pause_above_units(run, resources);
}

void wait_to_resume(Run& run, Lane& lane, Index e) {
    Entity& entity = run.entities[e];
    entity.rank = -entity.priority;
    entity.order = entity.id;
    lane.insert(run.entities, e);
}

Index first_to_resume(Run& run, Index facility) {
    const FacilityState& state = run.facilities[facility];
    const bool halted_can =
        state.halted.size > 0 && state.running() < state.duty && has_units(run, run.plan->facilities[facility].uses);
    const Index halted = halted_can ? state.halted.head(run.entities) : none;
    if (state.displaced.size == 0)
        return halted;
    // If the strongest of those without a server is refused, so are the others.
    const Index e = state.displaced.head(run.entities);
    const bool is_first = halted == none || goes_before(run.entities[e], run.entities[halted]);
    return is_first && facility_accepts(run, facility, e) ? e : halted;
}

[[gnu::noinline, gnu::flatten]] void resume(Run& run, Index facility, Index e) {
    FacilityState& state = run.facilities[facility];
    ++run.moves;
    if (const Index server = run.entities[e].server; server != none) {
        state.halted.remove(run.entities, e);
        go_on(run, {run, facility, server});
    } else {
        state.displaced.remove(run.entities, e);
        const Index vacated = can_start(run, facility) ? none : make_room(run, facility, e);
        seat(run, facility, e, run.displaced_work[e], vacated);
    }
    disturb(run, facility);
}

} // namespace takt::inline core
