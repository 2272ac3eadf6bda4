#include "engine/moves/units.hpp"

#include "engine/moves/allotment.hpp"
#include "engine/moves/breaks.hpp"
#include "engine/moves/travel.hpp"
#include "engine/plan/people.hpp"
#include "engine/state/reading.hpp"

namespace takt::inline core {
namespace {

[[gnu::always_inline]] inline void announce_free_units(Run& run, Index resource) {
    const Plan& plan = *run.plan;
    const ResourcePlan& own = plan.resources[resource];
    for (const Index n : own.waitlists) {
        Waitlist& waitlist = run.waitlists[n];
        if (waitlist.empty())
            continue;
        const std::int64_t count = plan.waitlists[n].units.count;
        if (count > 0 && count > run.resources[resource].free())
            continue;
        // Those who may pre-empt ask for no free units, and one that waits alone needs no turn.
        if (count == 0 || waitlist.has_only_one()) {
            while (!waitlist.empty())
                wake_for_claimant(run, run.nodes[plan.waitlists[n].claimants[waitlist.pop()]]);
        } else {
            run.agenda.open(n, plan.earliest_claim);
        }
    }
    if (own.serves_repairs && !run.breakdowns.empty()) {
        run.agenda.repairs_may_start = true;
        run.agenda.call_for_search();
    }
    run.tell(own.listeners);
}

} // namespace

void enlist(Run& run, const Claim& claim, const Entity& refused) {
    const MoveClass earliest = run.plan->earliest_claim;
    const Node& from = run.nodes[refused.node];
    // Where the order changes, any other entity may be the first by then.
    run.waitlists[claim.waitlist].add(claim.claimant, from.plan->reorders
                                                          ? Precedence(earliest)
                                                          : Precedence(earliest, refused, from.has_other_moves));
}

void enlist_for_all(Run& run, const Claims& claims, const Entity& refused) {
    for (const Claim& claim : claims)
        enlist(run, claim, refused);
}

void wake_for_claimant(Run& run, Node& claimant) {
    for (const Index refused : claimant.plan->refused_nodes)
        run.agenda.wake(run.nodes[refused]);
    if (claimant.has_other_moves)
        run.agenda.wake(claimant);
}

void give_back_units(Run& run, const Claims& claims, Taker taker) {
    if (run.tracks_units) [[unlikely]]
        return return_claims(run, claims, taker);
    for (const Claim& claim : claims) {
        run.resources[claim.resource].give_back(claim.count, run.now);
        announce_free_units(run, claim.resource);
    }
}

void announce_units(Run& run, Index resource) {
    announce_free_units(run, resource);
    for (const auto [team, position] : run.plan->resources[resource].teams)
        announce_free_units(run, team);
}

void announce_units(Run& run, const Claims& claims, const Entity& working) {
    if (run.tracks_units)
        for (const Grant& grant : run.staff.held_by(working.index, Taker::work))
            announce_units(run, grant.resource);
    else
        for (const Claim& claim : claims)
            announce_free_units(run, claim.resource);
}

bool follow_units(Run& run, Index resource) {
    const std::int64_t units = read_count(run, run.plan->resources[resource].units);
    if (units == run.resources[resource].on_duty().value())
        return false;
    set_units_on_duty(run, resource, units);
    announce_units(run, resource);
    return true;
}

void add_needs(const Run& run, const Claims& claims, const Entity* entity, Index node, Needs& needs) {
    // Looking ahead changes nothing. Of an entity that is only imagined, nothing can be read.
    const Allotment allotment(const_cast<Run&>(run), claims, entity && entity->index != none ? entity : nullptr);
    for (const Grant& lack : allotment.lacks())
        if (lack.unit != none)
            needs.push_back(
                {.kind = Need::units, .node = node, .resource = lack.resource, .count = 1, .unit = lack.unit});
    Claims counted = claims;
    for (std::size_t n = 0; n < counted.size(); ++n)
        counted[n].count = allotment.asked(n);
    for (const Claim& claim : counted)
        needs.push_back({.kind = Need::units,
                         .is_met = !std::ranges::contains(allotment.lacks(), claim.resource, &Grant::claimed),
                         .node = node,
                         .resource = claim.resource,
                         .count = count_with_others(*run.plan, claim, counted)});
}

Tick begin_repair(Run& run, const StopPlan& stop, Breakdown server, Tick since) {
    if (!has_units(run, stop.claims, nullptr)) {
        FewIndices victims;
        if (!stop.priority || !add_victims_for_units(run, stop.claims, nullptr, *stop.priority, victims))
            return no_time;
        preempt_work(run, victims);
    }
    const Taker taker{Taker::repair, server.node, server.server};
    take_units(run, stop.claims, taker, run.now - since);
    const Tick begins = (*run.plan)[server.node].calls == none ? run.now : arrival_of(run, run.staff.grants(taker));
    return begins + read_duration(run, stop.repair);
}

/// Starting one may end it, free units, and let further stops begin.
void start_repairs(Run& run) {
    do {
        run.agenda.repairs_may_start = false;
        begin_due_breaks(run);
        std::size_t kept = 0;
        for (std::size_t n = 0; n < run.breakdowns.size(); ++n)
            if (const Breakdown next = run.breakdowns[n]; !run.nodes[next.node].start_repair(run, next.server))
                run.breakdowns[kept++] = next;
        run.breakdowns.resize(kept);
    } while (run.agenda.repairs_may_start);
}

} // namespace takt::inline core
