#include "engine/moves/routing.hpp"

#include "engine/moves/routes.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// For an entity to which no link applies at present.
void check_that_waiting_helps(const Run& run, const Node& node, const Entity& entity, bool may_change) {
    if (!may_change)
        refuse_no_link(run, node, entity);
    if (std::ranges::any_of(node.plan->links, [](const LinkPlan& link) { return link.when.usage().state; }))
        return;
    const auto reads_time_here = [](const LinkPlan& link) { return link.when.usage().reads(Source::time_here); };
    run.fault(node.index, fmt::format("{} would wait for the clock alone. {}", run.entity_text(entity),
                                      std::ranges::any_of(node.plan->links, reads_time_here)
                                          ? "Add a link without a condition, or use a queue with a patience."
                                          : "Use a schedule for the times at which a link is open."));
}

/// Of two moves from one node.
bool is_better(const Run& run, const Node& node, const Move& one, const Move& other) {
    if (one.move_class != other.move_class || !one.is_possible())
        return one.move_class < other.move_class;
    if (node.plan->has_own_order)
        return node.ready.is_before(run.entities, *one.entity, *other.entity);
    return Precedence(one.move_class, *one.entity, one.resumes_work) <
           Precedence(other.move_class, *other.entity, other.resumes_work);
}

[[gnu::noinline]] Move move_by_options(Run& run, const Node& node, Entity& entity) {
    const NodePlan& plan = *node.plan;
    if (node.offers_loads && node.holds_back(run, entity)) [[unlikely]]
        return {};
    const bool by_load = plan.routing == Routing::shortest;
    Move best;
    bool is_first = true;
    bool any_applies = false;
    bool may_change = false;
    for_each_option(run, node, entity, [&](const Option& option) {
        const Node* const to = option.way.to;
        any_applies |= option.applies;
        may_change |= option.may_change;
        if (option.applies && (!to || accepts(run, option.way, entity))) {
            if (!best.is_possible() || Load(run, *to) < Load(run, *best.way.to))
                best = {class_of_move(plan, to ? to->plan : nullptr, is_first || by_load), false, &entity, option.way};
            return !by_load;
        }
        // A link that a condition on the entity alone rules out was never a choice.
        is_first &= !option.applies && !option.may_change;
        return false;
    });
    if (!any_applies) [[unlikely]]
        check_that_waiting_helps(run, node, entity, may_change);
    return best;
}

[[gnu::noinline]] void learn_choices(Run& run, const Node& node, const Entity& entity, Index key) {
    node.known_choices.resize(std::max<std::size_t>(node.known_choices.size(), key + 1));
    std::vector<OpenWay>& choices = node.known_choices[key];
    for_each_option(run, node, entity, [&](const Option& option) {
        if (option.applies)
            choices.push_back({option.way, class_of_move(*node.plan, option.way.to->plan, choices.empty())});
        return false;
    });
    if (choices.empty())
        refuse_no_link(run, node, entity);
}

[[gnu::always_inline]] inline Move choose_move(Run& run, const Node& node, Entity& entity) {
    using enum NodePlan::ChoicesBy;
    if (node.plan->choices_by == more)
        return move_by_options(run, node, entity);
    const Index key = node.plan->choices_by == type ? entity.type : entity.link;
    if (key >= node.known_choices.size() || node.known_choices[key].empty()) [[unlikely]]
        learn_choices(run, node, entity, key);
    for (const OpenWay& choice : node.known_choices[key])
        if (accepts(run, choice.way, entity))
            return {choice.move_class, false, &entity, choice.way};
    return {};
}

void find_best_of_ready(Run& run, Node& node, Move& best) {
    best.move_class = MoveClass::impossible;
    for_each_group(run, node, [&](Entity& entity, std::int64_t) {
        if (const Move move = choose_move(run, node, entity);
            move.is_possible() && (!best.is_possible() || is_better(run, node, move, best)))
            best.take_from(move);
    });
}

} // namespace

void refuse_no_link(const Run& run, const Node& node, const Entity& entity) {
    run.fault(node.index, fmt::format("no link applies to {}. Add a link without a condition for all other cases.",
                                      run.entity_text(entity)));
}

Move move_by_choice(Run& run, const Node& node, Entity& entity) {
    return choose_move(run, node, entity);
}

Move best_of_all_moves(Run& run, Node& node) {
    Move best;
    // Another may be first by now, with a size and a patience of its own for its load.
    if (node.offers_loads) [[unlikely]] {
        if (node.plan->reorders)
            run.agenda.review(node);
        run.agenda.review(*node.only_way.to);
    }
    if (!node.only_way.to || node.only_way.to->may_accept_any()) {
        // The order is worked out only when it matters. Whether any can move depends on it only for a load.
        const bool may_reorder = node.plan->reorders && node.ready.size() > 1;
        if (!may_reorder || !node.offers_loads)
            find_best_of_ready(run, node, best);
        if (may_reorder && (node.offers_loads || best.is_possible())) [[unlikely]] {
            node.reorder(run);
            find_best_of_ready(run, node, best);
        }
    }
    if (node.has_other_moves)
        if (const Move other = node.other_move(run); is_better(run, node, other, best))
            best = other;
    return best;
}

Index choose_link(Run& run, Node& node, Entity* entity) {
    const NodePlan& plan = *node.plan;
    if (plan.links.empty()) {
        settle_next_step(run, *entity);
        return none;
    }
    const auto is_open = [&](const LinkPlan& link) {
        return !link.when || link.gate || read_number(run, link.when, entity) != 0;
    };
    const auto size = static_cast<Index>(plan.links.size());
    Index chosen = none;
    if (plan.routing == Routing::random && !plan.weight_sums.empty()) {
        chosen = pick_by_sums(run.draws.streams[plan.routing_stream], plan.weight_sums);
    } else if (plan.routing == Routing::random) {
        chosen = pick_by_weight(run.draws.streams[plan.routing_stream], size, [&](std::size_t link) {
            return is_open(plan.links[link]) ? read_weight(run, plan.links[link].weight, entity) : 0;
        });
    } else {
        for (Index tried = 0; tried < size && chosen == none; ++tried, node.turn = (node.turn + 1) % size)
            if (is_open(plan.links[node.turn]))
                chosen = node.turn;
    }
    if (chosen == none)
        refuse_no_link(run, node, *entity);
    return chosen;
}

Index find_lane(Run& run, Node& node, const Entity& entity) {
    const NodePlan& plan = *node.plan;
    const Step& step = run.plan->steps[entity.step];
    ReadySet::Key key{.way = !plan.links.empty() || entity.link != none ? entity.link
                             : step.has_alternatives                    ? run.plan->step_rules[entity.step].way
                                                                        : step.node,
                      .priority = plan.lanes_by_priority ? entity.priority : 0,
                      .match = plan.offers_loads ? read_key(run, plan.load_match, entity) : 0};
    if (entity.type < plan.tests_by_type.size()) {
        key.tests = plan.tests_by_type[entity.type];
        return node.ready.lane_for(key);
    }
    try {
        for (const Term& test : plan.tests)
            key.tests = key.tests << 1 | (read_term(run, test, entity) != 0 ? 1 : 0);
    } catch (const ExpressionError&) {
        // The link may never get as far as this test, so it is no fault yet. The entity gets a lane to itself.
        key.way = none - 1 - entity.index;
    }
    return node.ready.lane_for(key);
}

bool has_open_way(Run& run, const Node& from, const Entity& entity, const Node& target) {
    bool is_open = false;
    for_each_option(run, from, entity, [&](const Option& option) {
        const Node* to = option.way.to;
        return is_open = option.applies && to &&
                         (to == &target || (to->plan->passes_through && has_open_way(run, *to, entity, target)));
    });
    return is_open;
}

std::int64_t count_waiting_for(Run& run, const Node& node) {
    std::int64_t waiting = 0;
    for (const Index n : node.plan->refused_nodes) {
        Node& from = run.nodes[n];
        if (from.offers_loads && from.plan->reorders)
            from.reorder(run);
        if (from.only_way.to == &node && !from.offers_loads)
            waiting += from.ready.size();
        else
            for_each_group(run, from, [&](const Entity& entity, std::int64_t size) {
                waiting += has_open_way(run, from, entity, node) && !(from.offers_loads && from.holds_back(run, entity))
                               ? size
                               : 0;
            });
    }
    return waiting;
}

} // namespace takt::inline core
