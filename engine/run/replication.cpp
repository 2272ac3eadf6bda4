#include "engine/run/replication.hpp"

#include "engine/blocks/instant.hpp"
#include "engine/run/deadlock.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

constexpr Tick last_tick = to_ticks(latest_time);
/// In events, or in the work of a search for a deadlock: too little to be noticed.
constexpr std::int64_t little_work = 2000;

bool anything_waits(const Run& run) {
    const auto holds_work = [](const FacilityState& facility) {
        return facility.occupied > facility.count[Server::done];
    };
    const auto may_supply = [&](const LevelPlan& level) {
        return level.kind == LevelPlan::rate && run.generators[level.of].has_more(run.now);
    };
    return std::ranges::any_of(run.nodes, &NodeState::anything_waits) ||
           std::ranges::any_of(run.facilities, holds_work) || std::ranges::any_of(run.plan->levels, may_supply);
}

/// When a schedule or a repair will next set something going, found by trying it on a copy; `never` if none does.
Tick next_sign_of_life(Run trial) {
    // Enough for two schedules of a few hundred steps to meet in every way.
    constexpr int most_instants = 100'000;
    trial.tracing = false;
    const std::int64_t moves = trial.moves;
    for (int n = 0; n < most_instants && trial.next_time() <= last_tick; ++n) {
        try {
            do_instant(trial, trial.next_time());
        } catch (const RunFault&) {
            return trial.now; // the run itself will come to the same fault
        }
        if (trial.moves > moves || !trial.only_background_is_left())
            return trial.now;
    }
    return never;
}

} // namespace

void Replication::restart(const Plan& plan, std::int64_t number) {
    run.reset(plan, number);
    number_ = number;
    begun_ = finished_ = false;
    warming_up_ = plan.outline.warmup > 0;
    lives_until_ = 0;
    next_deadlock_check_ = plan.may_deadlock ? little_work : unlimited;
    deadlock_work_ = 0;
}

bool Replication::run_until(Tick time, std::int64_t effort) {
    const std::int64_t moves = run.moves;
    try {
        const bool is_there = rush_until(time, effort);
        // So that the caller is not shown a time from which the clock must go back.
        if (run.plan->may_deadlock && !finished_ && run.moves > moves && deadlock_work_ < little_work)
            look_for_deadlock();
        return is_there;
    } catch (const Deadlock& deadlock) {
        if (deadlock.formed < run.now)
            go_back_to(deadlock.formed);
        finished_ = true;
        throw;
    }
}

bool Replication::rush_until(Tick time, std::int64_t effort) {
    try {
        try {
            // Given back before the handler runs, which needs memory for its message.
            const std::unique_ptr<void, void (*)(void*)> spare(::operator new(1 << 14), ::operator delete);
            return finished_ || advance(time, run.events + std::clamp<std::int64_t>(effort, 1, unlimited));
        } catch (const std::bad_alloc&) {
            run.overflow(fmt::format("memory ran out with {} entities in the model", run.alive));
        }
    } catch (const RunFault&) {
        finished_ = true;
        throw;
    }
}

Tick Replication::next_instant() {
    return !begun_ || finished_ ? run.now : std::min(run.next_time(), run.end);
}

bool Replication::advance(Tick time, std::int64_t events) {
    if (!begun_)
        begin();
    const Tick warmup = run.plan->outline.warmup;
    while (true) {
        if (is_over()) {
            finish();
            return true;
        }
        if (run.events >= next_deadlock_check_)
            look_for_deadlock();
        if (run.now >= time)
            return true;
        if (run.events >= events)
            return false;
        if (warming_up_ && run.now == warmup) {
            warming_up_ = false;
            run.clear_statistics();
        }
        if (run.now == last_tick)
            throw RunFault(
                fmt::format(
                    "the run goes on past {}, where the clock ends. Give it an end, or choose a larger time unit.",
                    run.time_text(last_tick)),
                {});
        const Tick limit = std::min({time, run.end, warming_up_ ? warmup : last_tick});
        if (run.next_time() > limit)
            run.now = limit;
        else
            go_on(limit, std::min(events, next_deadlock_check_));
    }
}

void Replication::go_on(Tick limit, std::int64_t events) {
    // A leap is long, and leaves no trace.
    constexpr std::int64_t few = 256;
    if (!run.plan->plain_pace || run.tracing || events - run.events < few)
        do_instants(run, limit, events);
    else if (!leaper_.leap(run, limit))
        do_instants(run, limit, run.events + few);
}

void Replication::look_for_deadlock() {
    deadlock_work_ = check_for_deadlock(run, false);
    next_deadlock_check_ = run.events + little_work + 16 * deadlock_work_ + run.events / 64;
}

/// By running the replication again, unseen.
void Replication::go_back_to(Tick time) {
    std::vector<TraceEvent> trace = std::move(run.trace);
    std::erase_if(trace, [&](const TraceEvent& event) { return event.time > time; });
    const bool tracing = std::exchange(run.tracing, false);
    const Tick measured_from = run.measured_from;
    restart(*run.plan, number_);
    next_deadlock_check_ = unlimited;
    if (measured_from > 0 && measured_from <= time) {
        advance(measured_from, unlimited);
        run.clear_statistics();
    }
    advance(time, unlimited);
    // Whoever watches has been told of the peaks so far.
    for (NodeState& node : run.nodes)
        node.inside.take_peak(run.now);
    run.tracing = tracing;
    run.trace = std::move(trace);
}

void Replication::begin() {
    begun_ = true;
    begin_run(run);
    do_instant(run, 0);
}

bool Replication::is_over() {
    if (run.end < never)
        return run.now >= run.end;
    if (!run.only_background_is_left() || run.now < lives_until_)
        return false;
    lives_until_ = run.background_timers > 0 && anything_waits(run) ? next_sign_of_life(run) : never;
    return lives_until_ == never;
}

void Replication::finish() {
    finished_ = true;
    if (run.plan->may_deadlock)
        check_for_deadlock(run, true);
    if (warming_up_)
        throw RunFault(fmt::format("the run ended at {}, within its warm-up of {}", run.time_text(run.now),
                                   run.time_text(run.plan->outline.warmup)),
                       {});
}

} // namespace takt::inline core
