// Where an entity in a transport is going. That is settled as it enters.
#include "engine/blocks/transport/carriage.hpp"
#include "engine/moves/routes.hpp"
#include "engine/moves/travel.hpp"

namespace takt::inline core {

int place_ahead(const Plan& plan, Index node) {
    // Sole links may form a loop.
    for (Index passed = 0; plan[node].place < 0 && plan[node].links.size() == 1 && passed < plan.size(); ++passed)
        node = plan[node].links[0].to;
    return plan[node].place;
}

bool lets_all_pass(const Plan& plan, Index queue, int from) {
    return from < 0 ||
           std::ranges::all_of(plan[queue + 1].targets, [&](Index next) { return place_ahead(plan, next) == from; });
}

bool Carriage::dispatch(Run& run, Entity& entity) {
    const Index way = choose_way(run, entity);
    run.entities.slot(entity, run.plan->slots.way_ahead) = way;
    const Index next = node_along(way);
    if (next != none)
        ++run.movers.coming[next];
    return !own_plan().unit.empty() && destination(run, entity, next) >= 0;
}

void Carriage::call_off(Run& run, const Entity& entity) const {
    if (const Index next = node_along(way_of(run, entity)); next != none)
        --run.movers.coming[next];
}

Index Carriage::way_of(const Run& run, const Entity& entity) const {
    return static_cast<Index>(run.entities.slot(entity, run.plan->slots.way_ahead));
}

/// As at a move, but those on their way count as there, and a block that has no room is still better than none.
Index Carriage::choose_way(Run& run, Entity& entity) {
    if (plan->links.size() == 1)
        return 0;
    if (plan->links.empty())
        settle_next_step(run, entity);
    else if (plan->routing == Routing::random || plan->routing == Routing::cycle)
        return choose_link(run, *this, &entity);

    const std::vector<std::int64_t>& coming = run.movers.coming;
    const auto hindrances = [&](const Option& option) {
        const Node& to = *option.way.to;
        return std::pair(!option.applies, to.inside.value() + coming[to.index] >= to.capacity);
    };
    const auto is_better = [&](const Option& one, const Option& other) {
        if (hindrances(one) != hindrances(other))
            return hindrances(one) < hindrances(other);
        const auto load_of = [&](const Node& to) { return Load(run, to, coming[to.index]); };
        return plan->routing == Routing::shortest && load_of(*one.way.to) < load_of(*other.way.to);
    };
    std::optional<Option> best;
    for_each_option(run, *this, entity, [&](const Option& option) {
        if ((option.applies || option.may_change) && (!best || is_better(option, *best)))
            best = option;
        return false;
    });
    if (!best)
        refuse_no_link(run, *this, entity);
    if (best->link)
        return static_cast<Index>(best->link - plan->links.data());
    return best->way.to ? best->way.to->index : none;
}

int Carriage::destination(const Run& run, const Entity& entity, Index next_node) const {
    const int from = last_place(run, entity);
    const int to = from < 0 || next_node == none ? -1 : place_ahead(*run.plan, next_node);
    return to == from ? -1 : to;
}

bool Carriage::will_pass(const Run& run, const Entity& entity) const {
    // One that is only imagined, or not yet created, has no places of its own.
    if (entity.index == none || entity.is_draft())
        return false;
    if (last_place(run, entity) < 0)
        return true;
    const auto is_there = [&](Index next) { return destination(run, entity, next) < 0; };
    if (!plan->links.empty())
        return std::ranges::all_of(plan->links, is_there, &LinkPlan::to);
    // The transport may itself be the next step.
    const Index step = entity.step + (run.plan->steps[entity.step].node == index - 1 ? 1 : 0);
    const Step& next = run.plan->steps[step];
    const bool may_jump = !entity.is_settled && step > 0 && run.plan->steps[step - 1].has_next;
    return !may_jump && !next.has_when && !next.has_alternatives && is_there(next.node);
}

double Carriage::distance_to_free_unit(const Run& run, const Entity& entity) const {
    return distance_to_nearest_free(run, own_plan().unit[0].resource, last_place(run, entity));
}

} // namespace takt::inline core
