#include "engine/moves/breaks.hpp"

#include "engine/moves/staffing.hpp"
#include "engine/moves/travel.hpp"
#include "engine/state/reading.hpp"

namespace takt::inline core {
namespace {

void rest_if_due(Run& run, Index resource, Index number) {
    if (const Unit& unit = run.staff[resource].units[number]; unit.due == 0 || unit.state != Unit::idle)
        return;
    run.staff.due_to_rest.emplace_back(resource, number);
    run.agenda.repairs_may_start = true;
    run.agenda.call_for_search();
}

void set_break_timer(Run& run, Index resource, StopEvent event, Tick time) {
    run.timers.set_in_background(Timer::rest, resource, time, std::bit_cast<std::uint32_t>(event));
}

void restart_break_clock(Run& run, Index resource, Index number, Index rest, bool is_first) {
    const StopPlan& own = run.plan->resources[resource].breaks[rest];
    const Formula& interval = is_first && own.first ? own.first : own.between;
    Unit& unit = run.staff[resource].units[number];
    std::int64_t& clock = unit.clocks[rest];
    if (!interval) {
        clock = next_set_time(own, is_first ? run.now : std::max(run.now, clock + 1));
        return set_break_timer(run, resource, {number, rest, 0}, clock);
    }
    clock = own.clock == StopPlan::Clock::count ? read_count(run, interval) : read_duration(run, interval);
    if (clock == 0 && &interval == &own.between)
        refuse_value(run, interval, nullptr, "it must be above 0");
    if (clock == 0)
        unit.due |= 1U << rest;
    else if (own.clock == StopPlan::Clock::calendar)
        set_break_timer(run, resource, {number, rest, 0}, run.now + clock);
}

void end_break(Run& run, Index resource, Index number) {
    set_resting(run, resource, number, false);
    restart_break_clock(run, resource, number, run.staff[resource].units[number].rest, false);
    rest_if_due(run, resource, number);
}

/// The first in the list of those that are due.
void begin_break(Run& run, Index resource, Index number) {
    Unit& unit = run.staff[resource].units[number];
    unit.rest = static_cast<Index>(std::countr_zero(unit.due));
    unit.due &= unit.due - 1;
    unit.since = run.now;
    set_resting(run, resource, number, true);
    const ResourcePlan& own = run.plan->resources[resource];
    const StopPlan& rest = own.breaks[unit.rest];
    const Tick begins = own.moves() && rest.place >= 0 ? send_to_break(run, resource, number, rest.place) : run.now;
    if (const Tick ends = begins + read_duration(run, rest.repair); ends > run.now)
        set_break_timer(run, resource, {number, unit.rest, 1}, ends);
    else
        end_break(run, resource, number);
}

} // namespace

void start_clocks(Run& run, Index resource, Index number) {
    const std::size_t breaks = run.plan->resources[resource].breaks.size();
    run.staff[resource].units[number].clocks.resize(breaks);
    for (Index rest = 0; rest < breaks; ++rest)
        restart_break_clock(run, resource, number, rest, true);
    rest_if_due(run, resource, number);
}

void count_use(Run& run, Index resource, Index number) {
    Unit& unit = run.staff[resource].units[number];
    for (Index rest = 0; rest < unit.clocks.size(); ++rest) {
        const StopPlan::Clock clock = run.plan->resources[resource].breaks[rest].clock;
        if (clock == StopPlan::Clock::calendar)
            continue;
        unit.clocks[rest] -= clock == StopPlan::Clock::busy ? run.now - unit.since : 1;
        if (unit.clocks[rest] <= 0)
            unit.due |= 1U << rest;
    }
    rest_if_due(run, resource, number);
}

void ring_for_break(Run& run, const Timer& timer) {
    const auto event = std::bit_cast<StopEvent>(timer.stamp);
    if (event.is_end)
        return end_break(run, timer.subject(), event.server);
    run.staff[timer.subject()].units[event.server].due |= 1U << event.stop;
    rest_if_due(run, timer.subject(), event.server);
}

void begin_due_breaks(Run& run) {
    for (const auto& [resource, number] : std::exchange(run.staff.due_to_rest, {}))
        if (const Unit& unit = run.staff[resource].units[number]; unit.due != 0 && unit.state == Unit::idle)
            begin_break(run, resource, number);
}

} // namespace takt::inline core
