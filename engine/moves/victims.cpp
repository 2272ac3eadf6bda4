// Which work gives up its units, to a higher priority or at the end of a shift.
#include "engine/moves/allotment.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

/// Of the units that a piece of work uses, those of the resources that are `chosen`.
std::int64_t units_used(const Run& run, Index working, const auto& chosen) {
    std::int64_t count = 0;
    const auto add = [&](const Units& units) { count += chosen(units.resource) ? units.count : 0; };
    if (run.tracks_units)
        std::ranges::for_each(run.staff.held_by(working, Taker::work), add);
    else
        std::ranges::for_each(run.nodes[run.entities[working].node].units_in_use_by(run.entities[working]), add);
    return count;
}

std::int64_t units_used_of(const Run& run, Index working, Index resource) {
    return units_used(run, working, [&](Index used) { return used == resource; });
}

/// Adds work that uses the resource, in the nodes that have the trait. Among it are the first `most` to give way.
void gather_work(const Run& run, Index resource, bool NodeTraits::* trait, std::size_t most, FewIndices& into) {
    for (const Index user : run.plan->resources[resource].interruptible_users)
        if (const Node& node = run.nodes[user]; node.plan->*trait && node.interruptible_work())
            node.interruptible_work()->gather_first(run.entities, node.plan->uses_vary ? node.inside.value() : most,
                                                    into);
}

void sort_by_weakness(const Run& run, FewIndices& work) {
    std::ranges::sort(work,
                      [&](Index a, Index b) { return goes_before(run.entities, run.entities[a], run.entities[b]); });
    work.erase(std::unique(work.begin(), work.end()), work.end());
}

/// Where counting does not tell who would help.
bool add_victims_by_allotting(Run& run, const Claims& claims, const Entity* entity, double priority,
                              FewIndices& victims) {
    Grants spared;
    for (const Index victim : victims)
        spared.append_range(run.staff.held_by(victim, Taker::work));
    std::optional<Allotment> allotment(std::in_place, run, claims, entity, spared);
    FewIndices work;
    for (const Grant& lack : allotment->lacks())
        gather_work(run, lack.resource, &NodeTraits::preempts, run.entities.places().size(), work);
    work.erase(std::remove_if(work.begin(), work.end(), [&](Index e) { return run.entities[e].priority >= priority; }),
               work.end());
    sort_by_weakness(run, work);
    for (const Index victim : work) {
        const std::span<const Grant> held = run.staff.held_by(victim, Taker::work);
        if (std::ranges::contains(victims, victim) ||
            std::ranges::none_of(held, [&](const Grant& grant) { return allotment->is_helped_by(grant); }))
            continue;
        victims.push_back(victim);
        spared.append_range(held);
        allotment.emplace(run, claims, entity, spared);
    }
    return allotment->lacks().empty();
}

} // namespace

bool add_victims_for_units(Run& run, const Claims& claims, const Entity* entity, double priority, FewIndices& victims) {
    const auto is_counted = [&](const Claim& claim) {
        return !claim.is_intricate && !run.plan->resources[claim.resource].is_team();
    };
    if (run.tracks_units && !std::ranges::all_of(claims, is_counted))
        return add_victims_by_allotting(run, claims, entity, priority, victims);
    const auto lack_of = [&](const Claim& claim) {
        std::int64_t lack = claim.count - run.resources[claim.resource].free();
        for (const Index victim : victims)
            lack -= units_used_of(run, victim, claim.resource);
        return lack;
    };
    const auto is_short = [&](const Claim& claim) { return lack_of(claim) > 0; };
    FewIndices work;
    for (const Claim& claim : claims)
        if (const std::int64_t lack = lack_of(claim); lack > 0)
            gather_work(run, claim.resource, &NodeTraits::preempts, lack + victims.size(), work);
    sort_by_weakness(run, work);
    for (const Index victim : work) {
        const auto helps = [&](const Claim& claim) {
            return units_used_of(run, victim, claim.resource) > 0 && is_short(claim);
        };
        if (run.entities[victim].priority < priority && std::ranges::count(victims, victim) == 0 &&
            std::ranges::any_of(claims, helps))
            victims.push_back(victim);
    }
    return std::ranges::none_of(claims, is_short);
}

void preempt_work(Run& run, const FewIndices& victims) {
    for (const Index victim : victims)
        run.nodes[run.entities[victim].node].interrupt(run, run.entities[victim], true);
}

void pause_work_off_duty(Run& run, const FewIndices& resources) {
    const auto is_overdrawn = [&](Index resource) { return run.resources[resource].free() < 0; };
    FewIndices work;
    for (const Index resource : resources)
        if (const std::int64_t excess = -run.resources[resource].free(); excess > 0)
            gather_work(run, resource, &NodeTraits::pauses, excess, work);
    sort_by_weakness(run, work);
    for (const Index e : work)
        if (units_used(run, e, is_overdrawn) > 0)
            run.nodes[run.entities[e].node].interrupt(run, run.entities[e], false);
}

} // namespace takt::inline core
