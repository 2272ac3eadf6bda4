#include "engine/plan/stop_plan.hpp"

#include "engine/data/week.hpp"
#include "engine/plan/compiler.hpp"

#include <algorithm>

namespace takt::inline core {

void set_times_of_week(Compiler& compiler, StopPlan& stop, std::string_view text, const Place& place) {
    stop.clock = StopPlan::Clock::calendar;
    const WallClock clock{compiler.model.unit, compiler.plan.outline.start};
    try {
        stop.times_of_week = times_of_week(text, clock.unit);
    } catch (const InputError& error) {
        return compiler.error(place, error.what());
    }
    const Tick day = ticks_in_a_day(clock.unit);
    stop.week = 7 * day;
    for (Tick& time : stop.times_of_week)
        time = (time + stop.week - clock.first_weekday() * day) % stop.week;
    std::ranges::sort(stop.times_of_week);
}

Tick next_set_time(const StopPlan& stop, Tick from) {
    const Tick week_start = from - from % stop.week;
    const auto next = std::ranges::lower_bound(stop.times_of_week, from - week_start);
    return week_start + (next == stop.times_of_week.end() ? stop.week + stop.times_of_week.front() : *next);
}

} // namespace takt::inline core
