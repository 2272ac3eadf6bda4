#pragma once

#include "engine/plan/node_plan.hpp"

namespace takt::inline core {

/// One reason for which each server, or each unit of a resource, stops now and then.
struct StopPlan {
    /// In the order of the field's choices.
    enum class Clock : std::uint8_t { busy, calendar, count };

    /// It lets the entity in hand do all its phases first.
    bool waits_for_work() const { return is_planned || clock == Clock::count; }

    std::string name;
    Clock clock = Clock::busy;
    bool is_planned = false;
    Formula between, first, repair;
    /// In place of `between`: ascending times from the start of the run, which repeat each `week`.
    std::vector<Tick> times_of_week;
    Tick week = 0;
    Claims claims;
    /// With it, the repair takes its units from work of a lower priority.
    std::optional<double> priority;
    /// Where a unit that moves goes for its break; -1 if it stays where it is.
    int place = -1;
};

/// The detail of a timer that begins or ends a stop.
struct StopEvent {
    /// `server` may be a unit.
    std::uint32_t server : 26, stop : 5, is_end : 1;
};

/// Makes it a stop at set times, such as `Fri 14:00`.
void set_times_of_week(Compiler& compiler, StopPlan& stop, std::string_view text, const Place& place);
/// The first of its set times that is not before `from`.
Tick next_set_time(const StopPlan& stop, Tick from);

} // namespace takt::inline core
