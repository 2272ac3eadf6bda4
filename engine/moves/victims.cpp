// Which work gives up its units, to a higher priority or at the end of a shift.
#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

const Claims& claims_of_work(const Run& run, Index working) {
    return run.nodes[run.entities[working].node].units_in_use_by(run.entities[working]);
}

std::int64_t units_used(const Run& run, Index working, Index resource) {
    const Claims& claims = claims_of_work(run, working);
    const auto claim = std::ranges::find(claims, resource, &Claim::resource);
    return claim == claims.end() ? 0 : claim->count;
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

} // namespace

bool add_victims_for_units(const Run& run, const Claims& claims, double priority, FewIndices& victims) {
    const auto lack_of = [&](const Claim& claim) {
        std::int64_t lack = claim.count - run.resources[claim.resource].free();
        for (const Index victim : victims)
            lack -= units_used(run, victim, claim.resource);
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
            return units_used(run, victim, claim.resource) > 0 && is_short(claim);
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
    const auto is_overdrawn = [&](const Claim& claim) { return run.resources[claim.resource].free() < 0; };
    FewIndices work;
    for (const Index resource : resources)
        if (const std::int64_t excess = -run.resources[resource].free(); excess > 0)
            gather_work(run, resource, &NodeTraits::pauses, excess, work);
    sort_by_weakness(run, work);
    for (const Index e : work)
        if (std::ranges::any_of(claims_of_work(run, e), is_overdrawn))
            run.nodes[run.entities[e].node].interrupt(run, run.entities[e], false);
}

} // namespace takt::inline core
