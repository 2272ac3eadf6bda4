// Taking and giving back the units of resources, and who waits for them.
#include "engine/blocks/blocks.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

std::int64_t held(const Run& run, Index e, Index resource) {
    const std::span<const Claim> all = run.held_by(e);
    const auto found = std::ranges::find(all, resource, &Claim::resource);
    return found == all.end() ? 0 : found->units;
}

void add_held(Run& run, Index e, Claim claim) {
    if (e >= run.holdings.size())
        run.holdings.resize(run.entities.size());
    Claims& all = run.holdings[e];
    const auto place = std::ranges::lower_bound(all, claim.resource, {}, &Claim::resource);
    if (place == all.end() || place->resource != claim.resource)
        all.insert(place, claim);
    else if (place->units == -claim.units)
        all.erase(place);
    else
        place->units += claim.units;
}

bool holds_all(const Run& run, Index e, const Claims& claims) {
    return std::ranges::all_of(claims, [&](const Claim& claim) { return held(run, e, claim.resource) >= claim.units; });
}

void give_back(Run& run, Index n, Index e, const Claims& claims) {
    for (const auto [resource, units] : claims) {
        if (held(run, e, resource) < units)
            run.fault(n, fmt::format(R"({} is to give back {} of "{}", but holds {})", run.entity_text(e), units,
                                     run.plan->resource_name(resource), held(run, e, resource)));
        add_held(run, e, {resource, -units});
    }
    use_units(run, claims, -1);
}

/// How many of the node's ready entities have an open link to `target`.
std::int64_t count_wanting(Run& run, Index n, Index target) {
    std::int64_t wanting = 0;
    for_each_group(run, n, [&](Index e, std::int64_t size) {
        for_each_option(run, n, e, true, [&](const Option& option) {
            const bool wants = option.applies && option.way.to == target;
            wanting += wants ? size : 0;
            return wants;
        });
    });
    return wanting;
}

[[gnu::noinline]] std::int64_t count_outside(Run& run, Index n) {
    std::int64_t wanting = 0;
    for (const Index feeder : run.plan->nodes[n].feeders) {
        wanting += count_wanting(run, feeder, n);
        if (run.plan->passes_through(feeder))
            for (const Index earlier : run.plan->nodes[feeder].feeders)
                wanting += count_wanting(run, earlier, feeder);
    }
    return wanting;
}

/// Counts who would start at the facility but for a resource.
void count_lacking(Run& run, const NodePlan& node) {
    const FacilityPlan& plan = run.plan->facilities[node.part];
    FacilityState& state = run.facilities[node.part];
    std::int64_t lacking = 0;
    if (state.running() < state.duty && !has_units(run, plan.uses)) {
        lacking = state.halted.size + state.displaced.size;
        lacking += node.station != none ? run.nodes[node.feeders[0]].ready.size() : count_outside(run, plan.node);
    }
    if (lacking != state.lacking) {
        state.account(run.now);
        state.lacking = lacking;
    }
}

/// Whether a change to its resources could let an entity in.
bool may_want_units(const Run& run, const NodePlan& claimant) {
    if (claimant.kind == BlockKind::facility &&
        run.facilities[claimant.part].running() >= run.facilities[claimant.part].duty &&
        run.plan->facilities[claimant.part].preempt == FacilityPlan::Preempt::no)
        return false;
    for (const Index n : claimant.on_leave.nodes)
        if (run.nodes[n].anything_waits())
            return true;
    return false;
}

} // namespace

void wake_feeders(Run& run, Index claimant) {
    for (const Index n : run.plan->nodes[claimant].on_leave.nodes)
        run.wake(n);
}

void resource_changed(Run& run, Index r, Index cause) {
    ResourceState& resource = run.resources[r];
    const ResourcePlan& plan = run.plan->resources[r];
    const std::int64_t free = resource.units - resource.in_use.value();
    if (free < 0 || resource.overtime.value() > 0)
        resource.overtime.set(std::max<std::int64_t>(-free, 0), run.now);
    if (std::exchange(resource.is_plentiful, free >= plan.plenty) && resource.is_plentiful)
        return;
    run.tell(plan.listeners);
    resource.listening.for_each([&](Index place) {
        if (const Index claimant = plan.claimants[place]; claimant != cause) {
            run.review(claimant);
            wake_feeders(run, claimant);
        }
    });
    run.repairs_may_start = !run.broken.empty();
}

void use_units(Run& run, const Claims& claims, int sign, Index cause) {
    for (const auto [resource, units] : claims) {
        run.resources[resource].in_use.add(sign * units, run.now);
        resource_changed(run, resource, cause);
    }
}

[[gnu::noinline, gnu::flatten]] void use_units_for_work(Run& run, const FacilityPlan& facility, int sign) {
    use_units(run, facility.uses, sign, facility.node);
    run.review(facility.node);
}

void end_review(Run& run, Index claimant) {
    const NodePlan& node = run.plan->nodes[claimant];
    run.nodes[claimant].to_review = false;
    if (node.kind == BlockKind::facility)
        count_lacking(run, node);
    if (!may_want_units(run, node))
        run.set_listening(claimant, false);
}

[[gnu::noinline]] void hand_over_units(Run& run, Index from, Index to) {
    for (const Claim& claim : std::exchange(run.holdings[from], {}))
        add_held(run, to, claim);
}

[[gnu::noinline]] void enter_seize(Run& run, Index n, Index e) {
    const Claims& claims = run.plan->claims[run.plan->nodes[n].part];
    use_units(run, claims, 1);
    for (const Claim& claim : claims)
        add_held(run, e, claim);
    offer(run, n, e);
}

[[gnu::noinline]] void enter_release(Run& run, Index n, Index e) {
    const Claims& claims = run.plan->claims[run.plan->nodes[n].part];
    if (const Index batch = run.entities[e].batch; batch != none && !holds_all(run, e, claims)) {
        for (const Index member : run.batches[batch].members)
            give_back(run, n, member, claims);
    } else {
        give_back(run, n, e, claims);
    }
    offer(run, n, e);
}

} // namespace takt::inline core
