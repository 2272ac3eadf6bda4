// Resources, and the schedules and variables that change how many units and servers are on duty.
#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

void resource_changed(Run& run, Index r) {
    ResourceState& resource = run.resources[r];
    const ResourcePlan& plan = run.plan->resources[r];
    const std::int64_t free = resource.units - resource.in_use.value();
    if (free < 0 || resource.overtime.value() > 0)
        resource.overtime.set(std::max<std::int64_t>(-free, 0), run.now);
    if (std::exchange(resource.is_plentiful, free >= plan.plenty) && resource.is_plentiful)
        return;
    run.tell(plan.listeners);
    for (const Index user : plan.users)
        run.review(user);
    run.repairs_may_start = !run.broken.empty();
}

bool holds_all(const Run& run, Index e, const Claims& claims) {
    return std::ranges::all_of(claims, [&](const Claim& claim) { return held(run, e, claim.resource) >= claim.units; });
}

void give_back(Run& run, Index n, Index e, const Claims& claims) {
    for (const auto [resource, units] : claims) {
        if (held(run, e, resource) < units)
            run.fault(n, fmt::format(R"(entity {} is to give back {} of "{}", but holds {})", run.entities[e].id, units,
                                     run.plan->outline.model.resources.entries[resource].name, held(run, e, resource)));
        add_held(run, e, resource, -units);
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

} // namespace

[[gnu::noinline, gnu::flatten]] void use_units(Run& run, const Claims& claims, int sign) {
    for (const auto [resource, units] : claims) {
        run.resources[resource].in_use.add(sign * units, run.now);
        resource_changed(run, resource);
    }
}

std::int64_t held(const Run& run, Index e, Index resource) {
    const Index slot = run.plan->resources[resource].slot;
    return slot == none || std::isnan(run.slot(e, slot)) ? 0 : static_cast<std::int64_t>(run.slot(e, slot));
}

void add_held(Run& run, Index e, Index resource, std::int64_t units) {
    if (units != 0)
        run.slot(e, run.plan->resources[resource].slot) = static_cast<double>(held(run, e, resource) + units);
}

[[gnu::noinline]] void enter_seize(Run& run, Index n, Index e) {
    const Claims& claims = run.plan->claims[run.plan->nodes[n].part];
    use_units(run, claims, 1);
    for (const auto [resource, units] : claims)
        add_held(run, e, resource, units);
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

[[gnu::noinline]] void on_schedule_change(Run& run, Index schedule) {
    const SchedulePlan& plan = run.plan->schedules[schedule];
    ScheduleState& state = run.schedules[schedule];
    state.value = read_number(run, plan.changes[state.next].value);
    if (++state.next == plan.changes.size()) {
        state.next = 0;
        state.period_start = std::min(state.period_start + plan.repeat, never);
    }
    run.set_background_timer(state.period_start + plan.changes[state.next].at, Timer::schedule_changes, schedule);
    run.tell(plan.listeners);
}

[[gnu::noinline]] void read_levels(Run& run) {
    run.rates_changed = true;
    for (Index r = 0; r < run.resources.size(); ++r)
        if (const std::int64_t units = read_count(run, run.plan->resources[r].units);
            std::exchange(run.resources[r].units, units) != units) {
            run.resources[r].on_duty.set(units, run.now);
            resource_changed(run, r);
        }
    for (const Index facility : run.plan->varying_facilities) {
        const Formula& servers = run.plan->facilities[facility].servers;
        FacilityState& state = run.facilities[facility];
        const std::int64_t duty = read_count(run, servers);
        if (duty > limits::servers)
            refuse_value(run, servers, none, fmt::format("a block can have at most {} servers", limits::servers));
        state.account(run.now);
        const std::int64_t before = std::exchange(state.duty, duty);
        for (auto s = static_cast<Index>(std::min(before, duty));
             s < std::min(std::max(before, duty), std::ssize(state.servers)); ++s)
            recount(run, facility, s);
        if (before != duty)
            disturb(run, facility);
    }
}

[[gnu::noinline]] void staff(Run& run, Index facility) {
    FacilityState& state = run.facilities[facility];
    if (state.duty >= std::ssize(state.servers))
        state.free.resize(static_cast<std::size_t>(state.duty));
    while (std::ssize(state.servers) < state.duty) {
        state.servers.emplace_back();
        ++state.count[Server::idle];
        mend(run, facility, static_cast<Index>(state.servers.size() - 1));
    }
}

void count_lacking(Run& run, Index facility) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    FacilityState& state = run.facilities[facility];
    std::int64_t lacking = 0;
    if (state.running() < state.duty && !has_units(run, plan.uses)) {
        lacking = state.count[Server::halted] + std::ssize(state.interrupted);
        const NodePlan& node = run.plan->nodes[plan.node];
        lacking += node.station != none ? run.nodes[node.feeders[0]].ready.size() : count_outside(run, plan.node);
    }
    if (lacking != state.lacking) {
        state.account(run.now);
        state.lacking = lacking;
    }
}

} // namespace takt::inline core
