#include "engine/run/looking.hpp"

namespace takt::inline core {
namespace {

ServerView view_of(const Run& run, const FacilityState& facility, Index s) {
    using State = ServerView::State;
    const Server& server = facility.servers[s];
    constexpr std::array states{State::idle, State::setup, State::working, State::blocked, State::halted, State::down};
    ServerView view{.state = server.counted == Server::idle && s >= facility.duty ? State::off_duty
                                                                                  : states[server.counted]};
    if (server.entity == none)
        return view;
    view.token = token_of(run, server.entity);
    if (server.is_running()) {
        const bool in_setup = server.state == Server::setup;
        const Tick left = in_setup ? server.setup_left : server.work_left;
        view.ends = std::min(server.began + left, never);
        view.began = server.began + left - (in_setup ? server.whole_setup : server.whole_work);
    }
    return view;
}

/// Those that are in no order of their own, such as in a delay, are shown oldest first.
void add_unready(const Run& run, std::size_t most, std::vector<BlockView>& blocks) {
    const auto is_younger = [](const Token& a, const Token& b) { return a.id < b.id; };
    std::vector<std::vector<Token>> found(blocks.size());
    const auto add = [&](Index e) {
        std::vector<Token>& heap = found[run.plan->nodes[run.entities[e].node].block];
        if (heap.size() == most && run.entities[e].id >= heap[0].id)
            return;
        if (heap.size() == most) {
            std::ranges::pop_heap(heap, is_younger);
            heap.pop_back();
        }
        heap.push_back(token_of(run, e));
        std::ranges::push_heap(heap, is_younger);
    };
    // A crowd is too large to look through for every frame, so any few of it must do.
    constexpr std::size_t most_looked_at = 200'000;
    const std::size_t pool = run.plan->delays.empty() ? 0 : std::min(run.entities.size(), most_looked_at);
    for (Index e = 0; e < pool; ++e)
        if (const Entity& entity = run.entities[e];
            entity.node != none && entity.lane == none && run.plan->nodes[entity.node].kind == BlockKind::delay)
            add(e);
    for (const FacilityState& facility : run.facilities)
        facility.displaced.for_each(run.entities, add);
    for (const JoinState& join : run.joins) {
        join.waiting.for_each([&](const JoinState::Set& ports) {
            for (const JoinState::Parts& parts : ports)
                for (Index n = 0, e = parts.first; n < std::min<std::size_t>(parts.size, most);
                     ++n, e = run.entities[e].next)
                    add(e);
        });
    }
    for (const KeyMap<Index>& carriers : run.filling) {
        carriers.for_each([&](Index carrier) {
            if (run.entities[carrier].lane == none)
                add(carrier);
        });
    }
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        std::vector<Token>& tokens = blocks[block].tokens;
        std::ranges::sort(found[block], is_younger);
        tokens.insert(tokens.end(), found[block].begin(), found[block].end());
        tokens.resize(std::min(tokens.size(), most));
    }
}

} // namespace

Token token_of(const Run& run, Index e) {
    const Entity& entity = run.entities[e];
    return {entity.id, static_cast<int>(entity.type), entity.batch == none ? 0 : static_cast<int>(run.size_of(e)),
            run.origin_of(e)};
}

Snapshot snapshot_of(const Run& run, std::size_t tokens, std::size_t servers) {
    const Plan& plan = *run.plan;
    Snapshot snapshot{.now = run.now, .alive = run.alive};
    for (Index n = 0; n < plan.exits.size(); ++n) {
        BlockView& view = snapshot.blocks.emplace_back(run.nodes[n].entered);
        if (plan.nodes[n].kind != BlockKind::facility) {
            view.waiting = run.nodes[n].inside.value();
            for (const Index e : run.nodes[n].ready.first(run.entities, tokens))
                if (run.entities[e].id != Entity::draft)
                    view.tokens.push_back(token_of(run, e));
        }
        if (const NodePlan& exit = plan.nodes[plan.exits[n]]; exit.kind == BlockKind::facility) {
            const FacilityState& facility = run.facilities[exit.part];
            const Formula& count = plan.facilities[exit.part].servers;
            view.waiting += facility.displaced.size;
            view.on_duty = count.is_constant() ? to_count(count.value()) : facility.duty;
            view.occupied = facility.occupied;
            for (Index s = 0; s < std::min(facility.servers.size(), servers); ++s)
                view.servers.push_back(view_of(run, facility, s));
            // Before the run has begun there are no servers yet.
            view.servers.resize(
                std::max(view.servers.size(), std::min(static_cast<std::size_t>(view.on_duty), servers)));
        }
    }
    if (tokens > 0)
        add_unready(run, tokens, snapshot.blocks);
    for (const ResourceState& resource : run.resources)
        snapshot.resources.push_back({resource.units, resource.in_use.value()});
    for (const VariableState& variable : run.variables)
        snapshot.variables.push_back(std::isnan(variable.value) ? 0 : variable.value);
    return snapshot;
}

std::vector<PendingEvent> pending_in(const Run& run, std::size_t most) {
    const Plan& plan = *run.plan;
    std::vector<Timer> timers;
    run.for_each_timer([&](const Timer& timer) {
        if (!run.is_cancelled(timer))
            timers.push_back(timer);
    });
    const auto order = [&](const Timer& timer) {
        return std::tuple(timer.time, timer.kind(),
                          timer.kind() < Timer::schedule_changes ? run.entities[timer.subject()].id : timer.subject());
    };
    most = std::min(most, timers.size());
    std::ranges::partial_sort(timers, timers.begin() + static_cast<std::ptrdiff_t>(most), {}, order);

    constexpr std::array texts{"work ends",    "delay ends",  "patience runs out", "batch may leave",          "",
                               "server fails", "repair ends", "arrival",           "generator starts or stops"};
    std::vector<PendingEvent> pending;
    for (const Timer& timer : std::span(timers).first(most)) {
        PendingEvent& event = pending.emplace_back(timer.time, -1, Token(), texts[timer.kind()]);
        const Index subject = timer.subject();
        if (timer.kind() == Timer::schedule_changes) {
            event.what = plan.outline.model.schedules[subject].name + " changes";
            continue;
        }
        Index node = none;
        if (timer.kind() < Timer::schedule_changes) {
            const Entity& entity = run.entities[subject];
            node = entity.node;
            event.token = token_of(run, subject);
            if (timer.kind() == Timer::stint_ends) {
                const Server& server = run.facilities[plan.nodes[node].part].servers[entity.server];
                event.what = server.state == Server::setup          ? "setup ends"
                             : server.to_failure < server.work_left ? "server fails"
                                                                    : event.what;
            }
        } else {
            node = timer.is_background() ? plan.facilities[subject].node : plan.generators[subject].node;
        }
        event.block = static_cast<int>(plan.nodes[node].block);
    }
    return pending;
}

} // namespace takt::inline core
