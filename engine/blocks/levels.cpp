// Schedules, and the numbers of units and servers on duty that follow them or other expressions.
#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

// These two say whether the number has changed.

bool read_units(Run& run, Index resource) {
    const std::int64_t units = read_count(run, run.plan->resources[resource].units);
    if (std::exchange(run.resources[resource].units, units) == units)
        return false;
    run.resources[resource].on_duty.set(units, run.now);
    resource_changed(run, resource);
    return true;
}

bool read_servers(Run& run, Index facility) {
    const Formula& servers = run.plan->facilities[facility].servers;
    FacilityState& state = run.facilities[facility];
    const std::int64_t duty = read_count(run, servers);
    if (duty > limits::servers)
        refuse_value(run, servers, none, fmt::format("a block can have at most {} servers", limits::servers));
    if (duty == state.duty)
        return false;
    state.account(run.now);
    const std::int64_t before = std::exchange(state.duty, duty);
    for (auto s = static_cast<Index>(std::min(before, duty));
         s < std::min(std::max(before, duty), std::ssize(state.servers)); ++s)
        recount(run, {run, facility, s});
    disturb(run, facility);
    return true;
}

} // namespace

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
    run.outdated_levels.for_each([&](Index n) {
        run.outdated_levels.set(n, false);
        const auto [kind, of] = run.plan->levels[n];
        if (kind == LevelPlan::rate)
            run.outdated_rates.push_back(of);
        else if (kind == LevelPlan::units ? read_units(run, of) : read_servers(run, of))
            run.shifted_levels.set(n, true);
    });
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

} // namespace takt::inline core
