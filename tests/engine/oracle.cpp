#include "tests/engine/oracle.hpp"

#include "engine/moves/followers.hpp"
#include "engine/moves/instant.hpp"
#include "engine/moves/routing.hpp"
#include "engine/moves/units.hpp"
#include "engine/run/report.hpp"

namespace takt::test {
namespace {

auto order_of(const Move& move) {
    const Entity& entity = *move.entity;
    return std::tuple(move.move_class, -entity.priority, !move.resumes_work, entity.since, entity.id, entity.node);
}

} // namespace

Oracle::Oracle(const Plan& plan) : run(plan) {
    run.tracing = true;
    run.draws.seed(plan, 0);
    // Nothing lifts this, so no entity ever moves on by itself.
    run.agenda.hold();
    begin_run(run);
    do_instant(0);
}

void Oracle::run_until(Tick time) {
    const Tick warmup = run.plan->outline.warmup;
    for (Tick next = 0; next < time;) {
        next = std::min(run.timers.next_time(run.entities), time);
        if (run.measured_from < warmup && next > warmup) {
            run.now = warmup;
            run.clear_statistics();
        }
        if (run.timers.next_time(run.entities) == next)
            do_instant(next);
    }
    run.now = time;
}

Figures Oracle::report() const {
    Figures figures;
    write_report(run, figures, Unfinished::left_out);
    return figures;
}

void Oracle::do_instant(Tick time) {
    run.now = time;
    ring_timers(run);
    for (bool has_changed = true; has_changed;) {
        has_changed = follow_numbers();
        start_repairs(run);
        has_changed |= make_next_move();
        // Each stock looks at all its types afresh.
        for (const auto& node : run.nodes)
            if (!has_changed && node->plan->kind == BlockKind::stock)
                has_changed = (node->follow(run), node->place_orders(run));
    }
    for (const auto& node : run.nodes)
        node->review(run);
}

bool Oracle::follow_numbers() {
    for (Index n = 0; n < run.plan->followers.size(); ++n)
        run.agenda.outdate(n);
    read_followers(run);
    const bool any_has_changed = run.agenda.changed_followers.lowest_from(0) != none;
    adjust_to_followers(run);
    return any_has_changed;
}

bool Oracle::make_next_move() {
    Move first;
    Node* mover = nullptr;
    for (const auto& node : run.nodes) {
        for (const Move& move : {first_move_of(*node), node->other_move(run)}) {
            if (move.is_possible() && (!first.is_possible() || order_of(move) < order_of(first))) {
                first = move;
                mover = node.get();
            }
        }
    }
    if (mover)
        mover->make_move(run, first);
    return first.is_possible();
}

Move Oracle::first_move_of(Node& node) {
    if (node.plan->reorders)
        node.reorder(run);
    Move first;
    // In a node with an order of its own, a later entity goes first only by a move of an earlier class.
    for (const Index e : node.ready.first(run.entities, node.ready.size())) {
        // A load goes as its first does.
        if (node.offers_loads && node.ready.lane(run.entities[e].lane).head(run.entities) != e)
            continue;
        const Move move = move_by_choice(run, node, run.entities[e]);
        if (move.move_class < first.move_class ||
            (move.is_possible() && !node.plan->has_own_order && order_of(move) < order_of(first)))
            first = move;
    }
    return first;
}

} // namespace takt::test
