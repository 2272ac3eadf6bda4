#include "engine/moves/search.hpp"

#include "engine/moves/followers.hpp"
#include "engine/moves/routing.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

Precedence precedence_of(const Move& move) {
    return {move.move_class, *move.entity, move.resumes_work};
}

} // namespace

void Search::make_next_move() {
    Agenda& agenda = run_.agenda;
    if (agenda.has_outdated || agenda.repairs_may_start) [[unlikely]]
        follow_changes();
    best_ = {};
    best_node_ = nullptr;
    bool may_park = true;
    do
        examine_awake(std::exchange(may_park, false));
    while (wake_next_listed());
    put_back();
    loop_watch_.note(best_node_);
    if (best_node_)
        best_node_->make_move(run_, best_);
}

[[gnu::noinline]] void Search::follow_changes() {
    if (std::exchange(run_.agenda.has_outdated, false)) {
        read_followers(run_);
        adjust_to_followers(run_);
    }
    if (run_.agenda.repairs_may_start)
        start_repairs(run_);
}

/// Those that have a move stay marked as awake, so that none is examined twice.
[[gnu::always_inline]] inline void Search::examine_awake(bool may_park) {
    constexpr std::size_t most_unparked = 8;
    for (Node* node = run_.agenda.take_awake(); node; node = node->next_awake) {
        const Move move = node->best_move(run_);
        if (!move.is_possible()) {
            node->is_awake = false;
        } else if (!best_node_ || precedence_of(move) < precedence_of(best_)) {
            best_.take_from(move);
            best_node_ = movable_.emplace_back(node);
        } else if (may_park && movable_.size() >= most_unparked) {
            node->is_awake = false;
            run_.agenda.parked.add(node->index, precedence_for_parking(*node, move));
        } else {
            movable_.push_back(node);
        }
    }
}

/// A parked node is not woken when a way closes, so this is no later than any move that it may have then.
[[gnu::noinline]] Precedence Search::precedence_for_parking(Node& node, const Move& move) {
    const NodePlan& plan = *node.plan;
    const MoveClass move_class = plan.routing == Routing::shortest ? plan.earliest_class : move.move_class;
    if (plan.reorders || !plan.links_from_back.empty())
        return Precedence(move_class);
    Precedence earliest(move_class, *move.entity, move.resumes_work);
    if (plan.has_own_order || move_class != move.move_class)
        for_each_group(run_, node, [&](const Entity& first, std::int64_t) {
            earliest = std::min(earliest, Precedence(move_class, first));
        });
    return earliest;
}

/// Wakes the first of all that are parked or wait for free units, unless the best move so far goes before it.
[[gnu::always_inline]] inline bool Search::wake_next_listed() {
    Agenda& agenda = run_.agenda;
    Waitlist* first = agenda.parked.empty() ? nullptr : &agenda.parked;
    const WaitlistPlan* first_plan = nullptr;
    std::vector<Index>& open = agenda.open_waitlists;
    for (std::size_t n = open.size(); n-- > 0;) {
        Waitlist& waitlist = run_.waitlists[open[n]];
        const WaitlistPlan& plan = run_.plan->waitlists[open[n]];
        if (waitlist.empty() || run_.resources[plan.units.resource].free() < plan.units.count) {
            open[n] = open.back();
            open.pop_back();
        } else if (!first || waitlist.first() < first->first()) {
            first = &waitlist;
            first_plan = &plan;
        }
    }
    if (!first || (best_node_ && precedence_of(best_) < first->first()))
        return false;
    if (first_plan)
        wake_for_claimant(run_, run_.nodes[first_plan->claimants[first->pop()]]);
    else
        agenda.wake(run_.nodes[first->pop()]);
    return true;
}

/// The node that moves wakes itself if it needs to.
[[gnu::always_inline]] inline void Search::put_back() {
    Agenda& agenda = run_.agenda;
    for (Node* node : movable_) {
        node->is_awake = false;
        if (node != best_node_)
            agenda.wake(*node);
    }
    movable_.clear();
    if (!agenda.parked.empty())
        agenda.expect(agenda.parked.first().move_class);
    if (!agenda.open_waitlists.empty())
        agenda.expect(run_.plan->earliest_claim);
    if (agenda.has_outdated)
        agenda.call_for_search();
}

} // namespace takt::inline core
