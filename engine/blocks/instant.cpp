// The rule for one instant: first what is timed, then the moves, one at a time, always the first in the order below.
#include "engine/blocks/instant.hpp"

#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {
namespace {

/// Plain numbers, so that it lives in registers.
struct Move {
    /// In place of a way: interrupted work goes on.
    static constexpr Index resumption = none - 1;

    bool is_possible() const { return step != MoveStep::impossible; }
    bool resumes() const { return to == resumption; }

    MoveStep step = MoveStep::impossible;
    Index node = none;
    Index entity = none;
    Index to = none;
    Index port = 0;
};

/// The order of the moves of an instant; the least goes first.
auto precedence(const Run& run, Move move) {
    const Entity& entity = run.entities[move.entity];
    return std::tuple(move.step, -entity.priority, !move.resumes(), entity.since, entity.id, move.node);
}

bool comes_before(const Run& run, Move a, Move b) {
    return a.step != b.step ? a.step < b.step : a.is_possible() && precedence(run, a) < precedence(run, b);
}

[[gnu::noinline, gnu::flatten]] Move move_by_choice(Run& run, Index n, Index e) {
    const auto exit = find_exit(run, n, e);
    return exit ? Move{run.plan->step_of(n, exit->way.to, exit->is_first_choice), n, e, exit->way.to, exit->way.port}
                : Move();
}

Move move_of(Run& run, Index n, Index e) {
    const NodePlan& node = run.plan->nodes[n];
    if (node.only_way == none) {
        const Move chosen = move_by_choice(run, n, e);
        return {chosen.step, n, e, chosen.to, chosen.port};
    }
    const bool is_taken = accepts(run, {node.only_way, node.only_port}, e);
    return {is_taken ? node.only_step : MoveStep::impossible, n, e, node.only_way, node.only_port};
}

[[gnu::noinline]] Move best_of_all_moves(Run& run, Index n) {
    const NodePlan& node = run.plan->nodes[n];
    Move best;
    for_each_group(run, n, [&](Index e, std::int64_t) {
        const Move move = move_of(run, n, e);
        const bool by_own_order = node.is_queue && move.step == best.step && move.is_possible();
        if (by_own_order ? goes_before(run.entities[e], run.entities[best.entity]) : comes_before(run, move, best))
            best = move;
    });
    if (!run.nodes[n].has_other_moves)
        return best;
    if (node.kind == BlockKind::facility) {
        if (const Move move{MoveStep::work_or_queue, n, first_to_resume(run, node.part), Move::resumption};
            move.entity != none && comes_before(run, move, best))
            best = move;
    } else if (const Index late = first_to_give_up(run, n); late != none && !best.is_possible()) {
        const LinkPlan& link = *run.plan->queues[node.part].timeout;
        best = {MoveStep::time_out, n, late, link.to, link.port};
    }
    return best;
}

/// The first move that a node could make now.
Move best_move_of(Run& run, Index n) {
    const NodePlan& node = run.plan->nodes[n];
    const NodeState& state = run.nodes[n];
    if (node.only_way == none || node.has_lanes || node.asks_each || state.has_other_moves) {
        const Move best = best_of_all_moves(run, n);
        return {best.step, n, best.entity, best.to, best.port};
    }
    return state.ready.size() == 0 ? Move() : move_of(run, n, state.ready.lanes()[0].head(run.entities));
}

/// Finds and makes the moves of one instant.
///
/// A node is examined when something has woken it, and again after each move while it has one of its own. Where many
/// have, all but the best are parked in a heap until their turn comes near.
class Settler {
public:
    explicit Settler(Run& run) : run_(run) {}

    [[gnu::noinline, gnu::flatten]] void settle() {
        std::int64_t until_watched = surely_no_loop;
        last_id_before_ = run_.last_id;
        while (true) {
            if (run_.levels_changed || run_.repairs_may_start) [[unlikely]]
                follow_levels();
            const Move best = next_move();
            if (!best.is_possible() && !run_.levels_changed)
                return;
            if (--until_watched < 0) [[unlikely]]
                watch_for_loop(best.is_possible() ? best.node : none, -until_watched);
            if (best.resumes() && best.is_possible()) [[unlikely]]
                resume(run_, run_.plan->nodes[best.node].part, best.entity);
            else if (best.is_possible())
                move(run_, best.node, best.entity, {best.to, best.port}, best.step == MoveStep::time_out);
        }
    }

private:
    using Parked = decltype(precedence(std::declval<Run>(), Move()));
    static constexpr std::size_t most_unparked = 8;
    static constexpr std::int64_t surely_no_loop = limits::entities / 10;

    [[gnu::noinline]] void follow_levels() {
        if (std::exchange(run_.levels_changed, false)) {
            read_levels(run_);
            pause_excess(run_);
        }
        if (run_.repairs_may_start)
            start_repairs(run_);
    }

    Move next_move() {
        const Index e = run_.newcomer;
        // Unless its node is awake or parked, none of those who were there before the newcomer can move.
        if (e != none && (run_.nodes[run_.entities[e].node].to_examine || !parked_.empty()))
            step_forward(run_, none);
        Move best = run_.to_examine.empty() ? Move() : examine_from(0, {});
        if (!parked_.empty()) [[unlikely]] {
            const Move first = examine_parked({best.step, best.node, best.entity, best.to, best.port});
            best = {first.step, first.node, first.entity, first.to, first.port};
        }
        if (run_.newcomer == none)
            return best;
        const Index n = run_.entities[e].node;
        const Move own = move_of(run_, n, e);
        if (!own.is_possible()) {
            line_up(run_, n, e);
            run_.review_for(n);
        } else if (comes_before(run_, own, best)) {
            best = own;
        } else {
            return best;
        }
        run_.newcomer = none;
        return best;
    }

    [[gnu::noinline]] void park(Move move) {
        parked_.push_back(precedence(run_, move));
        std::ranges::push_heap(parked_, std::greater());
    }

    [[gnu::noinline]] Move examine_parked(Move best) {
        while (!parked_.empty() && (!best.is_possible() || parked_[0] < precedence(run_, best))) {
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
        for (const Index n : std::span(nodes).subspan(first)) {
            run_.review_for(n);
            const Move move = best_move_of(run_, n);
            const bool is_best = comes_before(run_, move, best);
            if (is_best)
                best = move;
            if (is_best || (move.is_possible() && kept < most_unparked)) {
                nodes[kept++] = n;
                continue;
            }
            run_.nodes[n].to_examine = false;
            if (move.is_possible())
                park(move);
        }
        nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(kept), nodes.end());
        return best;
    }

    /// Each entity may pass every node a few times in an instant. Beyond that, notes who is moving, and then gives up.
    /// `moves` counts those past `surely_no_loop`; `n` is none if only a level has changed.
    [[gnu::noinline]] void watch_for_loop(Index n, std::int64_t moves) {
        if (moves == 1) {
            level_changes_ = 0;
            most_alive_ = 0;
        }
        // Pausing can change what a level reads, which can bring the servers back, and so on.
        if (n == none && ++level_changes_ > surely_no_loop) {
            const Plan& plan = *run_.plan;
            const auto level = std::ranges::find(plan.levels, LevelPlan::servers, &LevelPlan::kind);
            run_.fault(plan.facilities[level == plan.levels.end() ? 0 : level->of].node,
                       "no time passes, since the number on duty depends on itself");
        }
        const std::int64_t created = run_.last_id - last_id_before_;
        most_alive_ = std::max(most_alive_, run_.alive);
        if (n == none ||
            (moves < (most_alive_ + created) * (2 * std::ssize(run_.nodes) + 8) && created <= limits::entities))
            return;
        looping_.push_back(run_.plan->nodes[n].block);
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

    std::int64_t last_id_before_ = 0;
    std::int64_t most_alive_ = 0;
    std::int64_t level_changes_ = 0;
    std::vector<Parked> parked_;
    std::vector<Index> looping_;
};

[[gnu::noinline, gnu::flatten]] void ring(Run& run, const Timer& timer) {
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
    if (run.newcomer != none || !run.to_examine.empty() || run.levels_changed || run.repairs_may_start)
        settler.settle();
    if (!run.outdated_rates.empty()) [[unlikely]] {
        for (const Index generator : run.outdated_rates)
            follow_rate(run, generator);
        run.outdated_rates.clear();
    }
    for (const Index claimant : run.to_review)
        end_review(run, claimant);
    run.to_review.clear();
}

void ring_next(Run& run) {
    constexpr std::size_t entities_in_cache = 4096;
    if (const Timer* soon = run.entities.size() > entities_in_cache ? run.timers.upcoming(3) : nullptr;
        soon && soon->kind() < Timer::schedule_changes)
        run.prefetch(soon->subject());
    const Timer timer = run.timers.pop();
    run.now = timer.time;
    if (run.timers.has_more_at(run.now)) [[unlikely]]
        ring_together(run, timer);
    else if (timer.kind() != Timer::stint_ends || run.tracing || !relay(run, timer.subject()))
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

[[gnu::flatten]] void do_instants(Run& run, Tick time, std::int64_t events) {
    Settler settler(run);
    while (run.events < events && run.next_time() <= std::min(time, run.end)) {
        ring_next(run);
        settle(run, settler);
        if (run.end == never && run.only_background_is_left())
            return;
    }
}

} // namespace takt::inline core
