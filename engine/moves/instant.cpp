#include "engine/moves/instant.hpp"

#include "engine/moves/breaks.hpp"
#include "engine/moves/followers.hpp"
#include "engine/moves/search.hpp"

namespace takt::inline core {
namespace {

[[gnu::noinline]] void ring_for_other_than_entity(Run& run, Timer timer) {
    run.timers.mark_rung(timer);
    if (timer.kind() == Timer::rest)
        return ring_for_break(run, timer);
    if (timer.kind() != Timer::schedule)
        return run.nodes[timer.subject()].on_own_timer(run, timer);
    advance_schedule(run, timer.subject());
    // A failure later in this instant must know who is on duty.
    read_followers(run);
}

inline void ring(Run& run, Timer timer) {
    ++run.events;
    if (!timer.is_of_entity())
        return ring_for_other_than_entity(run, timer);
    Entity& entity = run.entities[timer.subject()];
    Timers::mark_rung(entity);
    run.nodes[entity.node].on_timer(run, entity);
}

/// Work and delays end; then schedules change and servers fail or come back; then generators create, in file order.
[[gnu::noinline]] void ring_together(Run& run, Timer first) {
    run.agenda.hold();
    boost::container::small_vector<Timer, 16> due{first};
    while (run.timers.has_more_at(run.now))
        due.push_back(run.timers.pop());
    const auto phase = [](const Timer& timer) {
        return timer.kind() == Timer::activity ? 0 : timer.kind() < Timer::arrival ? 1 : 2 + timer.subject();
    };
    if (!std::ranges::is_sorted(due, {}, phase))
        std::ranges::stable_sort(due, {}, phase);
    for (const Timer& timer : due)
        if (!run.timers.drop_if_cancelled(timer, run.entities))
            ring(run, timer);
}

/// Most of the time only one node could move, and there is nothing to search for.
[[gnu::always_inline]] inline void make_moves(Run& run, Search& search) {
    while (true) {
        if (run.agenda.needs_search()) [[unlikely]] {
            search.make_next_move();
            continue;
        }
        Node* const only = run.agenda.take_awake();
        if (!only)
            break;
        only->is_awake = false;
        only->make_best_move(run);
    }
}

/// Stocks order one at a time, since the orders of one may draw on the next.
[[gnu::noinline]] void end_instant(Run& run, Search& search) {
    IndexSet& low = run.agenda.low_stocks;
    for (Index stock = low.lowest_from(0); stock != none; stock = low.lowest_from(0)) {
        low.set(stock, false);
        run.nodes[stock].place_orders(run);
        make_moves(run, search);
    }
    for (const Index n : run.agenda.to_review) {
        run.nodes[n].is_under_review = false;
        run.nodes[n].review(run);
    }
    run.agenda.to_review.clear();
}

/// The second half of an instant.
inline void settle(Run& run, Search& search) {
    make_moves(run, search);
    if (!run.agenda.to_review.empty())
        end_instant(run, search);
}

void prefetch_for_timers(const Run& run) {
    if (const Timer* soon = run.timers.upcoming(3); soon && soon->is_of_entity())
        run.entities.prefetch(soon->subject());
}

} // namespace

void begin_run(Run& run) {
    const Plan& plan = *run.plan;
    run.agenda.call_for_search();
    // Schedules that read nothing come first, since a variable may start from one; then the other way round.
    const auto start_schedules = [&](bool reading) {
        for (Index n = 0; n < plan.schedules.size(); ++n)
            if (plan.schedules[n].changes[0].value.usage().state == reading)
                advance_schedule(run, n);
    };
    start_schedules(false);
    for (std::size_t n = 0; n < plan.variables.size(); ++n)
        run.variables[n].begin(read_number(run, plan.variables[n].first));
    start_schedules(true);
    for (Index n = 0; n < plan.followers.size(); ++n)
        run.agenda.outdate(n);
    read_followers(run);
    for (const auto& node : run.nodes)
        node->begin(run);
}

void ring_timers(Run& run) {
    if (run.timers.next_time(run.entities) == run.now)
        ring_together(run, run.timers.pop());
}

void do_instant(Run& run, Tick time) {
    run.now = time;
    run.tell(run.plan->clock_listeners);
    ring_timers(run);
    Search search(run);
    settle(run, search);
}

void do_instants(Run& run, Tick time, std::int64_t events) {
    Search search(run);
    const bool reads_clock = run.plan->clock_listeners.any;
    while (run.events < events) {
        if (const Tick next = run.timers.next_time(run.entities); next > time || next > run.end) [[unlikely]]
            return;
        if (run.entities.is_beyond_cache()) [[unlikely]]
            prefetch_for_timers(run);
        const Timer timer = run.timers.pop();
        run.now = timer.time;
        if (reads_clock) [[unlikely]]
            run.tell(run.plan->clock_listeners);
        if (run.timers.has_more_at(timer.time)) [[unlikely]]
            ring_together(run, timer);
        else
            ring(run, timer);
        settle(run, search);
        if (run.end == never && run.timers.only_background_is_left()) [[unlikely]]
            return;
    }
}

} // namespace takt::inline core
