#include "engine/run/replication.hpp"

#include "engine/blocks/instant.hpp"
#include "engine/run/deadlock.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

constexpr Tick last_tick = to_ticks(latest_time);

bool anything_waits(const Run& run) {
    const auto waits = [](const NodeState& node) { return node.ready.size() > 0 || node.has_other_moves; };
    const auto holds_work = [](const FacilityState& facility) {
        return facility.occupied > facility.count[Server::done];
    };
    const auto may_supply = [&](Index n) {
        return run.generators[n].left_to_make > 0 && run.now < run.generators[n].stop;
    };
    return std::ranges::any_of(run.nodes, waits) || std::ranges::any_of(run.facilities, holds_work) ||
           std::ranges::any_of(run.plan->rate_generators, may_supply);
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
    begun_ = finished_ = false;
    warming_up_ = plan.outline.warmup > 0;
    lives_until_ = 0;
    next_deadlock_check_ = plan.may_deadlock ? 0 : unlimited;
}

bool Replication::run_until(Tick time, std::int64_t effort) {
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
            next_deadlock_check_ = run.events + 4 * check_for_deadlock(run, false) + run.events / 1024;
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
