// A belt's breakdowns and planned stops. Each has its own clock, and the belt has one stop at a time.
#include "engine/blocks/conveyor/conveyor.hpp"
#include "engine/moves/units.hpp"

#include <bit>

namespace takt::inline core {

void Conveyor::begin(Run& run) {
    for (Index stop = 0; stop < own_plan().stops.size(); ++stop)
        restart_clock(run, stop, true);
}

void Conveyor::restart_clock(Run& run, Index stop, bool is_first) {
    const StopPlan& own = own_plan().stops[stop];
    const Formula& interval = is_first && own.first ? own.first : own.between;
    Tick& due = last_due_[stop];
    due = interval ? run.now + read_duration(run, interval)
                   : next_set_time(own, is_first ? run.now : std::max(run.now, due + 1));
    if (due == run.now && &interval == &own.between && interval)
        refuse_value(run, interval, nullptr, "it must be above 0");
    run.timers.set_in_background(Timer::stoppage, index, due, stop);
}

/// `detail` is the stop that falls due, or `none` for the end of the present one.
void Conveyor::on_stop_timer(Run& run, std::uint32_t detail) {
    if (detail == none)
        return end_stop(run);
    due_ |= 1U << detail;
    begin_due_stop(run);
}

void Conveyor::begin_due_stop(Run& run) {
    while (due_ != 0 && stop_ == none) {
        const auto stop = static_cast<Index>(std::countr_zero(due_));
        due_ &= due_ - 1;
        const bool is_planned = own_plan().stops[stop].is_planned;
        // What does not run does not break down.
        if (!is_planned && duty.value() == 0) {
            restart_clock(run, stop, false);
            continue;
        }
        const bool was_working = is_working();
        stop_ = stop;
        stopped_at_ = run.now;
        failures += is_planned ? 0 : 1;
        switch_over(run, was_working);
        run.note(is_planned ? TraceEvent::Kind::stop_started : TraceEvent::Kind::failed, index, nullptr);
        run.breakdowns.push_back({index, 0});
        run.agenda.repairs_may_start = true;
        run.agenda.call_for_search();
    }
}

bool Conveyor::start_repair(Run& run, Index) {
    const Tick ends = begin_repair(run, own_plan().stops[stop_], {index, 0}, stopped_at_);
    if (ends == no_time)
        return false;
    ends == run.now ? end_stop(run) : run.timers.set_in_background(Timer::stoppage, index, ends, none);
    return true;
}

void Conveyor::end_stop(Run& run) {
    const Index stop = std::exchange(stop_, none);
    give_back_units(run, own_plan().stops[stop].claims, {Taker::repair, index, 0});
    run.note(TraceEvent::Kind::repaired, index, nullptr);
    switch_over(run, false);
    restart_clock(run, stop, false);
    begin_due_stop(run);
}

bool Conveyor::awaits_repair(const Run& run) const {
    return stop_ != none && std::ranges::contains(run.breakdowns, Breakdown{index, 0});
}

} // namespace takt::inline core
