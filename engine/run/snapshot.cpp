#include "engine/run/snapshot.hpp"

#include "engine/moves/travel.hpp"
#include "engine/waits/explain.hpp"

namespace takt::inline core {
namespace {

/// Those that are in no order of their own, such as in a delay, are shown oldest first.
void add_unready(const Run& run, std::size_t most, std::vector<BlockView>& blocks) {
    const Plan& plan = *run.plan;
    const auto is_younger = [](const Token& a, const Token& b) { return a.id < b.id; };
    std::vector<std::vector<Token>> found(blocks.size());
    const auto add = [&](const Entity& entity) {
        std::vector<Token>& heap = found[plan[entity.node].block];
        if (entity.server != none || (heap.size() == most && entity.id >= heap[0].id))
            return;
        if (heap.size() == most) {
            std::ranges::pop_heap(heap, is_younger);
            heap.pop_back();
        }
        heap.push_back(token_of(run, entity));
        std::ranges::push_heap(heap, is_younger);
    };
    // Those that only let time pass are on no list. A crowd is too large to look through for every frame, so any few of
    // it must do.
    constexpr std::size_t most_looked_at = 200'000;
    const auto only_delays = [](const NodePlan& node) {
        return node.spends_time ? !node.has_servers : node.calls != none && !node.claims.empty();
    };
    const std::span<const Entity> pool = run.entities.places();
    if (std::ranges::any_of(plan.nodes, [&](const auto& node) { return only_delays(*node); }))
        for (const Entity& entity : pool.first(std::min(pool.size(), most_looked_at)))
            if (entity.node != none && !entity.is_ready() && only_delays(plan[entity.node]))
                add(entity);
    for (const auto& node : run.nodes)
        node->for_each_held(run, add);
    for (const Loan& loan : run.staff.loans)
        if (const Entity& entity = run.entities[loan.entity]; loan.was_ready && !only_delays(plan[entity.node]))
            add(entity);
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        std::vector<Token>& tokens = blocks[block].tokens;
        std::ranges::sort(found[block], is_younger);
        tokens.insert(tokens.end(), found[block].begin(), found[block].end());
        tokens.resize(std::min(tokens.size(), most));
    }
}

} // namespace

Snapshot snapshot_of(Run& run, std::size_t tokens, std::size_t servers) {
    Snapshot snapshot{.now = run.now, .alive = run.population.alive()};
    for (const auto& node : run.nodes) {
        BlockView& view = node->continues_block ? snapshot.blocks.back() : snapshot.blocks.emplace_back(node->entered);
        node->show(run, view, servers);
        if (tokens == 0 || node->plan->has_servers || node->continues_block)
            continue;
        reorder_for_showing(run, *node);
        for (const Index e : node->ready.first(run.entities, tokens))
            if (!run.entities[e].is_draft())
                view.tokens.push_back(token_of(run, run.entities[e]));
    }
    if (tokens > 0) {
        add_unready(run, tokens, snapshot.blocks);
        show_movement(run, snapshot);
    }
    // Those on a break are not there to be had.
    for (const Resource& resource : std::span(run.resources).first(run.plan->outline.model.resources.size()))
        snapshot.resources.push_back(
            {resource.on_duty().value() - resource.resting().value(), resource.in_use().value()});
    for (const Variable& variable : run.variables)
        snapshot.variables.push_back(is_unset(variable.value()) ? 0 : variable.value());
    return snapshot;
}

std::vector<UnitView> units_in(const Run& run, std::size_t most) {
    using enum UnitView::State;
    std::vector<UnitView> views;
    for (Index resource = 0; resource < run.plan->outline.model.resources.size(); ++resource) {
        const Roster& roster = run.staff[resource];
        // Those of a later shift have their place from the start.
        const std::int64_t planned = run.plan->resources[resource].most;
        const std::size_t count = roster.is_numbered && planned < unlimited ? planned : roster.units.size();
        for (std::size_t n = 0; n < std::min(count, most); ++n) {
            UnitView& view = views.emplace_back(static_cast<int>(resource), static_cast<int>(n));
            if (n < roster.units.size() && roster.units[n].state == Unit::in_use) {
                const Taker& taker = roster.units[n].taker;
                view.state = taker.use == Taker::repair ? repairing : in_use;
                view.token = taker.use == Taker::repair ? Token() : token_of(run, run.entities[taker.holder]);
                view.block = static_cast<int>((*run.plan)[taker.node].block);
            } else if (std::cmp_greater_equal(n, run.resources[resource].on_duty().value())) {
                view.state = off_duty;
            } else if (roster.units[n].state == Unit::resting) {
                view.state = resting;
            }
        }
    }
    return views;
}

std::vector<PendingEvent> pending_in(const Run& run, std::size_t most) {
    std::vector<Timer> timers = run.timers.pending(run.entities);
    const auto order = [&](const Timer& timer) {
        return std::tuple(timer.time, timer.kind(),
                          timer.is_of_entity() ? run.entities[timer.subject()].id : timer.subject());
    };
    most = std::min(most, timers.size());
    std::ranges::partial_sort(timers, timers.begin() + static_cast<std::ptrdiff_t>(most), {}, order);

    std::vector<PendingEvent> pending;
    for (const Timer& timer : std::span(timers).first(most)) {
        PendingEvent& event = pending.emplace_back(timer.time);
        if (timer.kind() == Timer::schedule) {
            event.what = run.plan->outline.model.schedules[timer.subject()].name + " changes";
            continue;
        }
        if (timer.kind() == Timer::rest) {
            const auto rest = std::bit_cast<StopEvent>(timer.stamp);
            const std::string& name = run.plan->resources[timer.subject()].breaks[rest.stop].name;
            event.what = run.plan->unit_name(timer.subject(), rest.server) + ": " + (name.empty() ? "break" : name) +
                         (rest.is_end ? " ends" : " falls due");
            continue;
        }
        const Entity* entity = timer.is_of_entity() ? &run.entities[timer.subject()] : nullptr;
        const Node& node = run.nodes[entity ? entity->node : timer.subject()];
        event.token = entity ? token_of(run, *entity) : Token();
        event.block = static_cast<int>(node.plan->block);
        event.what = node.timer_text(run, timer);
    }
    return pending;
}

} // namespace takt::inline core
