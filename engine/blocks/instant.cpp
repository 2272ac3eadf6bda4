// The rule for one instant: first what is timed, then the moves, one at a time, always the first in the order below.
#include "engine/blocks/instant.hpp"

#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {
namespace {

struct Move {
    enum Step : std::uint8_t { first_choice = 1, work_or_queue, later_choice, time_out, impossible };

    Step step = impossible;
    bool resumes = false;
    Index node = none;
    Index entity = none;
    Way way;
};

/// The order of the moves of an instant; the least goes first.
auto precedence(const Run& run, const Move& move) {
    const Entity& entity = run.entities[move.entity];
    return std::tuple(move.step, -entity.priority, !move.resumes, entity.since, entity.id, move.node);
}

bool comes_before(const Run& run, const Move& a, const Move& b) {
    return a.step != b.step ? a.step < b.step : a.step != Move::impossible && precedence(run, a) < precedence(run, b);
}

Move move_of(Run& run, Index n, Index e) {
    const auto exit = find_exit(run, n, e);
    if (!exit)
        return {};
    const bool starts_work = exit->way.to != none && run.plan->nodes[exit->way.to].starts_work;
    const Move::Step step = starts_work                   ? Move::work_or_queue
                            : !exit->is_first_choice      ? Move::later_choice
                            : run.plan->nodes[n].is_queue ? Move::work_or_queue
                                                          : Move::first_choice;
    return {step, false, n, e, exit->way};
}

[[gnu::noinline]] Move best_of_all_moves(Run& run, Index n) {
    const NodePlan& node = run.plan->nodes[n];
    Move best;
    for_each_group(run, n, [&](Index e, std::int64_t) {
        const Move move = move_of(run, n, e);
        const bool by_own_order = node.is_queue && move.step == best.step && move.step != Move::impossible;
        if (by_own_order ? goes_before(run.entities[e], run.entities[best.entity]) : comes_before(run, move, best))
            best = move;
    });
    if (!run.nodes[n].has_other_moves)
        return best;
    if (node.kind == BlockKind::facility) {
        if (const Move move{Move::work_or_queue, true, n, first_to_resume(run, node.part)};
            move.entity != none && comes_before(run, move, best))
            best = move;
    } else if (const Index late = first_to_give_up(run, n); late != none && best.step == Move::impossible) {
        const LinkPlan& link = *run.plan->queues[node.part].timeout;
        best = {Move::time_out, false, n, late, {link.to, link.port}};
    }
    return best;
}

/// The first move that a node could make now.
Move best_move_of(Run& run, Index n) {
    const NodePlan& node = run.plan->nodes[n];
    const NodeState& state = run.nodes[n];
    if (node.has_lanes || node.asks_each || state.has_other_moves)
        return best_of_all_moves(run, n);
    return state.ready.size() == 0 ? Move() : move_of(run, n, state.ready.lanes()[0].head(run.entities));
}

/// Finds and makes the moves of one instant.
///
/// A node is examined when something has woken it, and again after each move while it has one of its own. Where many
/// have, all but the best are parked in a heap until their turn comes near.
class Settler {
public:
    explicit Settler(Run& run) : run_(run) {}

    void settle() {
        moves_before_ = run_.moves;
        last_id_before_ = run_.last_id;
        alive_before_ = run_.alive;
        level_changes_ = 0;
        while (true) {
            if (run_.levels_changed) [[unlikely]]
                follow_levels();
            if (run_.repairs_may_start) [[unlikely]]
                start_repairs(run_);
            const Move best = next_move();
            if (best.step == Move::impossible && !run_.levels_changed)
                return;
            if (run_.moves - moves_before_ > surely_no_loop) [[unlikely]]
                watch_for_loop(best);
            if (best.resumes)
                resume(run_, run_.plan->nodes[best.node].part, best.entity);
            else if (best.step != Move::impossible)
                move(run_, best.node, best.entity, best.way, best.step == Move::time_out);
        }
    }

private:
    using Parked = decltype(precedence(std::declval<Run>(), Move()));
    static constexpr std::size_t most_unparked = 8;
    static constexpr std::int64_t surely_no_loop = limits::entities / 10;

    [[gnu::noinline]] void follow_levels() {
        run_.levels_changed = false;
        read_levels(run_);
        pause_excess(run_);
        // Pausing can change what a level reads, which can bring the servers back, and so on.
        if (run_.levels_changed && ++level_changes_ > surely_no_loop)
            run_.fault(
                run_.plan->facilities[run_.plan->varying_facilities.empty() ? 0 : run_.plan->varying_facilities[0]]
                    .node,
                "no time passes, since the number on duty depends on itself");
    }

    Move next_move() {
        const Index e = run_.newcomer;
        // Unless its node is awake or parked, none of those who were there before the newcomer can move.
        if (e != none && (run_.nodes[run_.entities[e].node].to_examine || !parked_.empty()))
            step_forward(run_, none);
        Move best = examine_from(0, {});
        if (!parked_.empty()) [[unlikely]]
            best = examine_parked(best);
        if (run_.newcomer == none)
            return best;
        const Index n = run_.entities[e].node;
        const Move own = move_of(run_, n, e);
        if (own.step == Move::impossible) {
            line_up(run_, n, e);
            review_for(n);
        } else if (comes_before(run_, own, best)) {
            best = own;
        } else {
            return best;
        }
        run_.newcomer = none;
        return best;
    }

    void review_for(Index n) {
        for (const Index facility : run_.plan->nodes[n].reviews)
            run_.review(facility);
    }

    [[gnu::noinline]] void park(const Move& move) {
        parked_.push_back(precedence(run_, move));
        std::ranges::push_heap(parked_, std::greater());
    }

    [[gnu::noinline]] Move examine_parked(Move best) {
        while (!parked_.empty() && (best.step == Move::impossible || parked_[0] < precedence(run_, best))) {
            std::ranges::pop_heap(parked_, std::greater());
            const std::size_t examined = run_.to_examine.size();
            run_.wake(std::get<Index>(parked_.back()));
            parked_.pop_back();
            best = examine_from(examined, best);
        }
        return best;
    }

    Move examine_from(std::size_t first, Move best) {
        std::vector<Index>& nodes = run_.to_examine;
        std::size_t kept = first;
        for (std::size_t position = first; position < nodes.size(); ++position) {
            const Index n = nodes[position];
            review_for(n);
 const Move move = best_move_of(run_, n);
            const bool is_best = comes_before(run_, move, best);
            if (is_best)
                best = move;
            if (is_best || (move.step != Move::impossible && kept < most_unparked)) {
                nodes[kept++] = n;
                continue;
            }
            run_.nodes[n].to_examine = false;
            if (move.step != Move::impossible)
 park(move);
        }
        nodes.resize(kept);
        return best;
    }

    /// Each entity may pass every node a few times in an instant. Beyond that, notes who is moving, and then gives up.
    [[gnu::noinline]] void watch_for_loop(const Move& move) {
        const std::int64_t created = run_.last_id - last_id_before_;
        const std::int64_t passes = (alive_before_ + created) * (2 * std::ssize(run_.nodes) + 8);
        if (move.node == none || (run_.moves - moves_before_ < surely_no_loop + passes && created <= limits::entities))
            return;
        looping_.push_back(run_.plan->nodes[move.node].block);
        if (looping_.size() < 1000)
            return;
        std::vector<std::string> names;
        for (const Index block : std::set(looping_.begin(), looping_.end()))
            names.push_back(run_.plan->name_of(block));
        throw RunFault(
            fmt::format(R"(no time passes at {}: entities keep moving through "{}". Give one of these blocks a time.)",
                        run_.time_text(run_.now), fmt::join(names, R"(", ")")),
            names);
    }

    Run& run_;
    std::int64_t moves_before_ = 0;
 std::int64_t last_id_before_ = 0;
 std::int64_t alive_before_ = 0;
    std::int64_t level_changes_ = 0;
    std::vector<Parked> parked_;
    std::vector<Index> looping_;
};

void ring(Run& run, const Timer& timer) {
    const Index subject = timer.subject();
    ++run.events;
    if (timer.is_background())
        --run.background_timers;
    else if (timer.kind() < Timer::schedule_changes)
        run.entities[subject].timer = 0;
    switch (timer.kind()) {
    case Timer::stint_ends: return on_stint_end(run, subject);
    case Timer::delay_ends: return offer(run, run.entities[subject].node, subject);
    case Timer::patience_ends: return on_patience_end(run, subject);
    case Timer::batch_due: return on_batch_due(run, subject);
    case Timer::server_fails: return fail(run, subject, timer.stamp);
    case Timer::repair_ends: return on_repair_end(run, subject, timer.stamp);
    case Timer::arrival: return on_arrival(run, subject);
    case Timer::bell: return on_bell(run, subject);
    case Timer::schedule_changes:
        on_schedule_change(run, subject);
        // A failure later in this instant must know who is on duty.
        if (run.levels_changed)
            read_levels(run);
    }
}

/// Work and delays end; then schedules change and servers fail or come back; then generators create, in file order.
[[gnu::noinline]] void ring_together(Run& run, const Timer& first) {
    boost::container::small_vector<Timer, 16> due{first};
    while (run.timers.has_more_at(run.now))
        due.push_back(run.timers.pop());
    const auto phase = [](const Timer& timer) {
        return timer.kind() <= Timer::delay_ends ? 0 : timer.kind() < Timer::arrival ? 1 : 2 + timer.subject();
    };
    if (!std::ranges::is_sorted(due, {}, phase))
        std::ranges::stable_sort(due, {}, phase);
    for (const Timer& timer : due) {
        if (run.is_cancelled(timer))
            --run.cancelled_timers;
        else
            ring(run, timer);
    }
}

void settle(Run& run, Settler& settler) {
    run.tell(run.plan->clock_listeners);
    settler.settle();
    if (run.rates_changed) [[unlikely]] {
        run.rates_changed = false;
        for (const Index generator : run.plan->rate_generators)
            follow_rate(run, generator);
    }
    for (const Index facility : run.to_review) {
        run.facilities[facility].to_review = false;
        count_lacking(run, facility);
    }
    run.to_review.clear();
}

void ring_next(Run& run) {
 constexpr std::size_t entities_in_cache = 4096;
    if (const Timer* soon = run.entities.size() > entities_in_cache ? run.timers.upcoming(3) : nullptr; soon && soon->kind() < Timer::schedule_changes)
        run.prefetch(soon->subject());
    const Timer timer = run.timers.pop();
    run.now = timer.time;
    if (run.timers.has_more_at(run.now)) [[unlikely]]
        ring_together(run, timer);
    else
        ring(run, timer);
}

} // namespace

void begin_run(Run& run) {
    const Plan& plan = *run.plan;
    // Schedules that read nothing come first, since a variable may start from one; then the other way round.
    const auto start_schedules = [&](bool reading) {
        for (Index n = 0; n < plan.schedules.size(); ++n)
            if (plan.usage(plan.schedules[n].changes[0].value).state == reading)
                on_schedule_change(run, n);
    };
    start_schedules(false);
    for (std::size_t n = 0; n < plan.variables.size(); ++n)
        run.variables[n].at_warmup = run.variables[n].value = read_number(run, plan.variables[n].first);
    start_schedules(true);
    read_levels(run);
    for (Index n = 0; n < plan.facilities.size(); ++n) {
        if (plan.facilities[n].servers.is_constant())
            run.facilities[n].duty = to_count(plan.facilities[n].servers.value());
        staff(run, n);
    }
    for (std::size_t n = 0; n < plan.sinks.size(); ++n)
        if (plan.sinks[n].stop_after)
            run.sink_quotas[n] = read_count(run, plan.sinks[n].stop_after);
    for (Index n = 0; n < plan.generators.size(); ++n)
        start_generator(run, n);
}

void do_instant(Run& run, Tick time) {
    run.now = time;
    if (run.next_time() == time)
        ring_next(run);
 Settler settler(run);
 settle(run, settler);
 }

// The loop is compiled as one function, but for the rare paths that are marked `noinline`.
[[gnu::flatten]] void do_instants(Run& run, Tick time, std::int64_t events) {
 Settler settler(run);
    while (run.events < events && run.next_time() <= std::min(time, run.end)) {
        ring_next(run);
        settle(run, settler);
 if (run.only_background_is_left())
            return;
    }
}

} // namespace takt::inline core
