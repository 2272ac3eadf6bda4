#include "engine/blocks/queue/shared_servers.hpp"

#include "engine/blocks/queue/queue.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

namespace takt::inline core {

void share_servers(Compiler& compiler, const NodePlan& queue) {
    const auto refuse = [&](const char* why) { compiler.error(compiler.place_of(queue.index, "order"), why); };
    if (queue.links.size() != 1 || queue.links[0].when || compiler.plan[queue.links[0].to].kind != BlockKind::facility)
        return refuse("to share servers, it needs one link, without a condition, to a facility");
    auto& facility = static_cast<FacilityPlan&>(compiler.plan[queue.links[0].to]);
    if (!facility.only_works() || facility.most == 0)
        return refuse("shared servers are a fixed number from 1, without shifts, stops, setups, loading, loads, "
                      "resources or interruptions");
    if (queue.timeout || !queue.links_from_back.empty() || queue.capacity == 0)
        return refuse("where servers are shared, all are served from the start. So nobody gives up or changes "
                      "lines, and there must be waiting places.");
    facility.shared_by = queue.index;
    facility.may_refuse = facility.can_stand_still = false;
}

void check_shared_servers(Compiler& compiler, const NodePlan& queue) {
    const Plan& plan = compiler.plan;
    const auto comes_directly = [&](const auto& other) {
        bool leads_there = false;
        for_each_target(*other, [&](Index to) { leads_there |= to == queue.only_way; });
        return leads_there && other->index != queue.index;
    };
    if (const auto other = std::ranges::find_if(plan.nodes, comes_directly); other != plan.nodes.end())
        compiler.error(compiler.place_of(queue.index, "order"),
                       fmt::format(R"(all who share "{}" must come through this queue, but some come from "{}")",
                                   plan.name_of(queue.only_way), plan.name_of((*other)->index)));
}

void SharedServers::enter(Run& run, Entity& entity, Index) {
    inside.add_untimed(1);
    admit(run, entity);
    entity.order = take_time(run, entity, plan->time);
    if (entity.order == 0)
        return finish(run, entity);
    catch_up(run);
    entity.rank = progress_ + as_figure(entity.order);
    at_work_.insert(run.entities, entity);
    plan_next_end(run);
}

void SharedServers::on_timer(Run& run, Entity& first) {
    progress_ = first.rank;
    progress_as_of_ = run.now;
    FewIndices done;
    // Less than half a tick is rounding.
    while (!at_work_.empty() && run.entities[at_work_.head(run.entities)].rank < progress_ + 0.5) {
        done.push_back(at_work_.head(run.entities));
        at_work_.remove(run.entities, run.entities[done.back()]);
    }
    plan_next_end(run);
    run.agenda.hold();
    for (const Index e : done)
        finish(run, run.entities[e]);
}

/// Before the number at work changes.
void SharedServers::catch_up(Run& run) {
    progress_ = at_work_.empty() ? 0 : progress_ + as_figure(run.now - progress_as_of_) / slowdown();
    progress_as_of_ = run.now;
    if (!at_work_.empty())
        run.timers.cancel(run.entities[at_work_.head(run.entities)]);
}

Tick SharedServers::end_of(const Entity& entity) const {
    const double rest = std::max(entity.rank - progress_, 0.0) * slowdown() / ticks_per_unit;
    return std::min(progress_as_of_ + std::max(to_ticks(rest), Tick{1}), never);
}

/// After the number at work has changed.
void SharedServers::plan_next_end(Run& run) {
    busy_.set(std::min<std::int64_t>(at_work_.size(), own_plan().most), run.now);
    const std::int64_t too_many = at_work_.size() - busy_.value();
    const std::int64_t more = too_many - std::exchange(counted_in_queue_, too_many);
    inside.add_untimed(-more);
    node<Queue>(run, own_plan().shared_by).count_sharers(run, more);
    run.tell(plan->on_leave);
    if (!at_work_.empty()) {
        Entity& first = run.entities[at_work_.head(run.entities)];
        run.timers.set(first, end_of(first));
    }
}

void SharedServers::finish(Run& run, Entity& entity) {
    const Tick work = entity.order;
    ++completed;
    service += work;
    node<Queue>(run, own_plan().shared_by).count_wait(run, entity, std::max(run.now - entity.since - work, Tick{0}));
    entity.is_in_step = false;
    offer(run, entity);
}

Wait SharedServers::waits_for(const Run&, const Entity&) const {
    return {.doing = slowdown() > 1
                         ? fmt::format("It is one of {} that share the servers, each at {:.3g} % of full speed",
                                       at_work_.size(), 100 / slowdown())
                         : "It is being worked on",
            .before_timer = ". Unless more come, it is done at"};
}

/// The servers show those that are next to be done, and the lane of a machine group the others.
void SharedServers::show(const Run& run, BlockView& view, std::size_t most_servers) const {
    view.waiting += ready.size();
    view.on_duty = own_plan().most;
    view.occupied = busy_.value();
    view.servers.resize(std::min<std::size_t>(own_plan().most, most_servers));
    FewIndices first;
    at_work_.gather_first(run.entities, most_servers, first);
    std::ranges::sort(first, [&](Index a, Index b) { return at_work_.is_before(run.entities, a, b); });
    for (std::size_t n = 0; n < std::min(first.size(), view.servers.size()); ++n) {
        const Entity& entity = run.entities[first[n]];
        view.servers[n] = {ServerView::State::working, token_of(run, entity), entity.entered, end_of(entity)};
    }
    for (auto n = static_cast<std::size_t>(own_plan().most); n < std::min(first.size(), most_servers); ++n)
        view.tokens.push_back(token_of(run, run.entities[first[n]]));
}

double SharedServers::read(Index member) const {
    // In the order of a facility's readings.
    return as_figure(std::array{busy_.value(), own_plan().most - busy_.value(), std::int64_t{0}}[member]);
}

} // namespace takt::inline core
