#include "engine/run/replication.hpp"

#include "engine/model/limits.hpp"
#include "engine/moves/instant.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

constexpr Tick last_tick = to_ticks(latest_time);
/// In events, or in the work of a search for a deadlock: too little to be noticed.
constexpr std::int64_t little_work = 2000;

/// When a schedule or a repair will next set something going, found by trying it on a copy; `never` if none does.
Tick next_sign_of_life(Run trial) {
    // Enough for two schedules of a few hundred steps to meet in every way.
    constexpr int most_instants = 100'000;
    trial.tracing = false;
    const std::int64_t moves = trial.agenda.moves();
    for (int n = 0; n < most_instants && trial.timers.next_time(trial.entities) <= last_tick; ++n) {
        try {
            do_instant(trial, trial.timers.next_time(trial.entities));
        } catch (const RunFault&) {
            return trial.now; // the run itself will come to the same fault
        }
        if (trial.agenda.moves() > moves || !trial.timers.only_background_is_left())
            return trial.now;
    }
    return never;
}

} // namespace

Replication::Replication(const Plan& plan, std::int64_t number)
    : run(plan), fresh_(std::make_shared<const Run>(run)), leaper_(plan) {
    restart(number);
}

void Replication::restart(std::int64_t number) {
    const bool tracing = run.tracing;
    run = *fresh_;
    run.tracing = tracing;
    run.draws.seed(*run.plan, number);
    progress_ = {.number = number,
                 .warming_up = run.plan->outline.warmup > 0,
                 .next_deadlock_check = run.plan->may_deadlock ? little_work : unlimited};
}

void Replication::number_units() {
    assert(!progress_.begun);
    Run numbered = *fresh_;
    numbered.number_units();
    fresh_ = std::make_shared<const Run>(numbered);
    restart(progress_.number);
}

Replication Replication::again() const {
    Replication twin = *this;
    twin.run.tracing = false;
    twin.restart(progress_.number);
    // The twin ends its warm-up by itself.
    if (run.measured_from > 0 && run.measured_from != run.plan->outline.warmup)
        twin.progress_.to_be_cleared = run.measured_from;
    twin.progress_.next_deadlock_check = unlimited;
    return twin;
}

void Replication::take_over_from(Replication& later) {
    run.tracing = later.run.tracing;
    run.trace = std::move(later.run.trace);
    std::erase_if(run.trace, [&](const TraceEvent& event) { return event.time > run.now; });
    progress_.finished = true;
}

bool Replication::run_until(Tick time, std::int64_t effort) {
    const std::int64_t moves = run.agenda.moves();
    const bool is_there = guarded_advance(time, effort, true);
    // So that the caller is not shown a time from which the clock must go back.
    if (progress_.next_deadlock_check < unlimited && !finished() && run.agenda.moves() > moves &&
        progress_.deadlock_work < little_work)
        look_for_deadlock();
    return is_there;
}

bool Replication::rush_until(Tick time, std::int64_t effort) {
    return guarded_advance(time, effort, false);
}

bool Replication::guarded_advance(Tick time, std::int64_t effort, bool is_inspected) {
    try {
        try {
            // Given back before the handler runs, which needs memory for its message.
            const std::unique_ptr<void, void (*)(void*)> spare(::operator new(1 << 14), ::operator delete);
            return finished() ||
                   advance(time, run.events + std::clamp<std::int64_t>(effort, 1, unlimited), is_inspected);
        } catch (const std::bad_alloc&) {
            run.overflow(fmt::format("memory ran out with {} entities in the model", run.population.alive()));
        } catch (const std::length_error&) {
            run.overflow(fmt::format("the model holds more than {} entities", limits::entities));
        }
    } catch (const RunFault&) {
        progress_.finished = true;
        throw;
    }
}

Tick Replication::next_instant() {
    return !progress_.begun || progress_.finished ? run.now : std::min(run.timers.next_time(run.entities), run.end);
}

bool Replication::advance(Tick time, std::int64_t events, bool is_inspected) {
    if (!std::exchange(progress_.begun, true)) {
        begin_run(run);
        do_instant(run, 0);
    }
    const Tick warmup = run.plan->outline.warmup;
    while (true) {
        if (is_over()) {
            finish();
            return true;
        }
        if (run.events >= progress_.next_deadlock_check)
            look_for_deadlock();
        if (run.now == progress_.to_be_cleared) {
            progress_.to_be_cleared = never;
            run.clear_statistics();
        }
        if (run.now >= time)
            return true;
        if (run.events >= events)
            return false;
        if (progress_.warming_up && run.now == warmup) {
            progress_.warming_up = false;
            run.clear_statistics();
        }
        if (run.now == last_tick)
            throw RunFault(
                fmt::format(
                    "the run goes on past {}, where the clock ends. Give it an end, or choose a larger time unit.",
                    run.time_text(last_tick)),
                {});
        const Tick limit =
            std::min({time, run.end, progress_.to_be_cleared, progress_.warming_up ? warmup : last_tick});
        if (run.timers.next_time(run.entities) > limit)
            run.now = limit;
        else
            go_on(limit, std::min(events, progress_.next_deadlock_check), is_inspected);
    }
}

void Replication::go_on(Tick limit, std::int64_t events, bool is_inspected) {
    // A leap is long, and leaves no trace.
    constexpr std::int64_t few = 256;
    if (!leaper_.can_leap(is_inspected) || run.tracing || events - run.events < few)
        do_instants(run, limit, events);
    else if (!leaper_.leap(run, limit))
        do_instants(run, limit, run.events + few);
}

void Replication::look_for_deadlock() {
    progress_.deadlock_work = check_for_deadlock(run);
    progress_.next_deadlock_check = run.events + little_work + 16 * progress_.deadlock_work + run.events / 64;
}

bool Replication::is_over() {
    if (run.end < never)
        return run.now >= run.end;
    if (!run.timers.only_background_is_left() || run.now < progress_.lives_until)
        return false;
    const auto may_stir = [&](const auto& node) { return node->may_stir(run); };
    progress_.lives_until =
        run.timers.any_in_background() && std::ranges::any_of(run.nodes, may_stir) ? next_sign_of_life(run) : never;
    return progress_.lives_until == never;
}

void Replication::finish() {
    progress_.finished = true;
    run.is_over = true;
    if (progress_.next_deadlock_check < unlimited)
        check_for_deadlock(run);
    if (progress_.warming_up)
        throw RunFault(fmt::format("the run ended at {}, within its warm-up of {}", run.time_text(run.now),
                                   run.time_text(run.plan->outline.warmup)),
                       {});
}

} // namespace takt::inline core
