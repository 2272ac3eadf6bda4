// Routing, and the move of an entity from one node to the next.
#include "engine/blocks/blocks.hpp"
#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

[[noreturn, gnu::noinline]] void refuse_no_link(const Run& run, Index n, Index e) {
    run.fault(n, fmt::format("no link applies to {}. Add a link without a condition for all other cases.",
                             run.entity_text(e)));
}

[[noreturn, gnu::noinline]] void refuse_no_time(const Run& run, Index n, Index e) {
    run.fault(n, fmt::format("it has no time, and {} brings none from its route", run.entity_text(e)));
}

[[gnu::noinline, gnu::flatten]] bool accepts_by_kind(Run& run, Way way, Index e) {
    const Plan& plan = *run.plan;
    const NodePlan& node = plan.nodes[way.to];
    switch (node.kind) {
    case BlockKind::facility: return facility_accepts(run, node.part, e);
    case BlockKind::queue: return queue_accepts(run, way.to, e);
    case BlockKind::seize: return has_units(run, plan.claims[node.part]);
    case BlockKind::join: return run.joins[node.part].held[way.port] < plan.joins[node.part].capacity;
    default: return run.nodes[way.to].inside.value() < plan.batches[node.part].capacity;
    }
}

std::int64_t load_of(const Run& run, Index n) {
    std::int64_t load = run.nodes[n].inside.value();
    for (const Index facility : run.plan->nodes[n].served_by)
        load += run.nodes[facility].inside.value();
    return load;
}

[[gnu::noinline]] std::optional<Exit> choose_exit(Run& run, Index n, Index e, bool is_inside) {
    const NodePlan& node = run.plan->nodes[n];
    const bool by_load = node.routing == Routing::shortest;
    std::optional<Exit> best;
    std::int64_t least_load = unlimited;
    bool is_first = true;
    bool any_applies = false;
    bool may_change = false;
    for_each_option(run, n, e, is_inside, [&](const Option& option) {
        any_applies |= option.applies;
        may_change |= option.may_change;
        if (option.applies && accepts(run, option.way, e)) {
            if (const std::int64_t load = by_load ? load_of(run, option.way.to) : 0; load < least_load) {
                least_load = load;
                best = {option.way, is_first || by_load};
            }
            return !by_load;
        }
        // A link that a condition on the entity alone rules out was never a choice.
        is_first &= !option.applies && !option.may_change;
        return false;
    });
    if (any_applies)
        return best;
    if (!may_change)
        refuse_no_link(run, n, e);
    if (std::ranges::none_of(node.links, [&](const LinkPlan& link) { return run.plan->usage(link.when).state; }))
        run.fault(
            n, fmt::format("{} would wait for the clock alone. Use a schedule for the times at which a link is open.",
                           run.entity_text(e)));
    return best;
}

[[gnu::noinline]] Index lane_of(Run& run, Index n, Index e) {
    const NodePlan& node = run.plan->nodes[n];
    const Entity& entity = run.entities[e];
    Lane::Key key{.way = node.links.empty() ? run.plan->steps[entity.step].node : entity.link,
                  .priority = node.lanes_by_priority ? entity.priority : 0};
    try {
        for (const Term& test : node.tests)
            key.tests = key.tests << 1 | (read_term(run, test, e) != 0 ? 1 : 0);
    } catch (const ExpressionError&) {
        // The link may never get as far as this test, so it is no fault yet. The entity gets a lane to itself.
        key.way = none - 1 - e;
    }
    return run.nodes[n].ready.lane_for(key);
}

[[gnu::noinline]] void line_up_and_wake(Run& run, Index e) {
    line_up(run, run.entities[e].node, e);
    run.wake(run.entities[e].node);
}

void enter_delay(Run& run, Index n, Index e) {
    const Tick time = take_time(run, n, run.plan->delays[run.plan->nodes[n].part], e);
    if (time == 0)
        offer(run, n, e);
    else
        run.entities[e].timer = run.set_timer(run.now + time, Timer::delay_ends, e);
}

void enter(Run& run, Way way, Index e) {
    const Index n = way.to;
    const BlockKind kind = run.plan->nodes[n].kind;
    if (kind == BlockKind::facility)
        return enter_facility(run, n, e);
    if (kind == BlockKind::unbatch)
        return enter_unbatch(run, n, e);
    admit(run, n, e);
    if (kind == BlockKind::queue)
        return enter_queue(run, n, e);
    switch (kind) {
    case BlockKind::delay: return enter_delay(run, n, e);
    case BlockKind::sink: run.nodes[n].inside.add(-1, run.now); return finish(run, n, e);
    case BlockKind::seize: return enter_seize(run, n, e);
    case BlockKind::release: return enter_release(run, n, e);
    case BlockKind::split: return enter_split(run, n, e);
    case BlockKind::join: return enter_join(run, n, e, way.port);
    default: return enter_batch(run, n, e);
    }
}

} // namespace

bool accepts(Run& run, Way way, Index e) {
    if (way.to == none)
        return true;
    const NodePlan& node = run.plan->nodes[way.to];
    if (node.door == Door::open)
        return true;
    if (node.door == Door::spare_server)
        return can_start(run, node.part);
    if (node.door == Door::room)
        return run.nodes[way.to].inside.value() < run.plan->queues[node.part].capacity;
    return accepts_by_kind(run, way, e);
}

std::optional<Exit> find_exit(Run& run, Index n, Index e, bool is_inside) {
    const NodePlan& node = run.plan->nodes[n];
    Way way{node.only_way, node.only_port};
    if (way.to == none) {
        if (!node.links.empty())
            return choose_exit(run, n, e, is_inside);
        way.to = run.plan->steps[run.entities[e].step].node;
    }
    return accepts(run, way, e) ? std::optional(Exit{way}) : std::nullopt;
}

[[gnu::noinline]] Index choose_link(Run& run, Index n, Index e) {
    const NodePlan& node = run.plan->nodes[n];
    const auto is_open = [&](const LinkPlan& link) {
        return !link.when || link.gate || read_number(run, link.when, e) != 0;
    };
    const auto size = static_cast<Index>(node.links.size());
    Index chosen = none;
    if (node.routing == Routing::random && !node.weight_sums.empty()) {
        chosen = pick_by_sums(run.streams[run.plan->routing_streams[n]], node.weight_sums);
    } else if (node.routing == Routing::random) {
        chosen = pick_by_weight(run.streams[run.plan->routing_streams[n]], size, [&](std::size_t link) {
            return is_open(node.links[link]) ? read_weight(run, node.links[link].weight, e) : 0;
        });
    } else {
        Index& turn = run.nodes[n].turn;
        for (Index tried = 0; tried < size && chosen == none; ++tried, turn = (turn + 1) % size)
            if (is_open(node.links[turn]))
                chosen = turn;
    }
    if (chosen == none)
        refuse_no_link(run, n, e);
    return chosen;
}

void bind_link(Run& run, Index n, Index e) {
    if (const Routing routing = run.plan->nodes[n].routing; routing == Routing::random || routing == Routing::cycle)
        run.entities[e].link = choose_link(run, n, e);
}

void line_up(Run& run, Index n, Index e) {
    ReadySet& ready = run.nodes[n].ready;
    const NodePlan& node = run.plan->nodes[n];
    ready.insert(run.entities, e, node.has_lanes ? lane_of(run, n, e) : 0);
}

void step_forward(Run& run, Index e) {
    if (const Index earlier = std::exchange(run.newcomer, e); earlier != none)
        line_up_and_wake(run, earlier);
}

void offer(Run& run, Index n, Index e) {
    Entity& entity = run.entities[e];
    entity.rank = -entity.priority;
    entity.since = entity.id == Entity::draft ? never : run.now;
    entity.order = entity.id;
    bind_link(run, n, e);
    step_forward(run, e);
}

void go_to(Run& run, Way way, Index e, bool is_step) {
    Entity& entity = run.entities[e];
    if (way.to == none)
        return finish(run, entity.node, e);
    if (is_step) {
        entity.step_time = time_of_step(run, e, run.plan->steps[entity.step]);
        ++entity.step;
        if (entity.batch != none)
            ++run.batches[entity.batch].steps_taken;
    }
    // The two halves of a machine group are one block to whoever watches.
    if (run.tracing && way.to < run.plan->exits.size())
        run.note(TraceEvent::Kind::entered, way.to, e, none, entity.node);
    enter(run, way, e);
}

void move(Run& run, Index n, Index e, Way way, bool times_out) {
    const NodePlan& node = run.plan->nodes[n];
    const bool was_draft = run.entities[e].id == Entity::draft;
    ++run.moves;
    leave(run, n, e, times_out);
    go_to(run, way, e, node.links.empty() && !times_out);
    if (was_draft)
        prepare_draft(run, node.part);
}

void admit(Run& run, Index n, Index e) {
    const NodePlan& node = run.plan->nodes[n];
    NodeState& state = run.nodes[n];
    node.kind == BlockKind::facility ? state.count_in() : state.count_in(run.now);
    Entity& entity = run.entities[e];
    entity.node = n;
    entity.link = none;
    entity.entered = run.now;
    if (!node.sets.empty())
        apply(run, node.sets, e);
    run.tell(node.on_enter);
}

void leave(Run& run, Index n, Index e, bool times_out) {
    const NodePlan& node = run.plan->nodes[n];
    NodeState& state = run.nodes[n];
    if (run.entities[e].lane != none)
        state.ready.remove(run.entities, e);
    switch (node.kind) {
    case BlockKind::queue: leave_queue(run, node, run.entities[e], e, times_out); break;
    case BlockKind::facility: leave_facility(run, {run, node.part, run.entities[e].server}); break;
    case BlockKind::generator:
        if (run.entities[e].id == Entity::draft)
            create_on_demand(run, node.part);
        break;
    case BlockKind::batch: leave_batch(run, n, e); return run.tell(node.on_leave);
    case BlockKind::join: leave_join(run, n); [[fallthrough]];
    default: count_stay(run, n, e);
    }
    node.kind == BlockKind::facility ? state.count_out() : state.count_out(run.now);
    run.tell(node.on_leave);
}

void count_stay(Run& run, Index n, Index e) {
    run.nodes[n].time_spent += run.now - run.entities[e].entered;
    ++run.nodes[n].stays;
}

[[gnu::noinline]] void apply(Run& run, const std::vector<Assignment>& assignments, Index e) {
    for (const auto& [target, formula] : assignments) {
        if (target.source == Source::attribute) {
            run.slot(e, target.index) = read_value(run, formula, e);
        } else if (target.source == Source::priority) {
            run.entities[e].priority = read_number(run, formula, e);
        } else if (target.source == Source::type) {
            const double type = read_value(run, formula, e);
            if (!is_text(type))
                refuse_value(run, formula, e, "a type must be a text");
            run.entities[e].type = text_of(type);
        } else {
            const double value = read_number(run, formula, e);
            VariableState& variable = run.variables[target.index];
            if (run.now > variable.changed)
                variable.area += variable.value * static_cast<double>(run.now - variable.changed);
            variable.changed = run.now;
            if (std::exchange(variable.value, value) != value)
                run.tell(run.plan->variables[target.index].listeners);
        }
    }
}

Tick take_time(Run& run, Index n, const Formula& own, Index e) {
    if (const Tick brought = std::exchange(run.entities[e].step_time, no_time); brought != no_time)
        return brought;
    if (!own) [[unlikely]]
        refuse_no_time(run, n, e);
    return read_duration(run, own, e);
}

} // namespace takt::inline core
