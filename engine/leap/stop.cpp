#include "engine/leap/stop.hpp"

namespace takt::inline core {
namespace {

/// `ahead` stays as many places before the next arrival as the queue has ever been long. If that entity has not
/// started when the next arrives, the queue is longer than ever.
std::int64_t longest_queue(const Stop& stop) {
    const Stop::Visit* ahead = stop.visits.begin();
    for (const Stop::Visit& visit : std::span(stop.visits).subspan(stop.backlog))
        ahead += static_cast<int>(ahead->start <= visit.arrival);
    return stop.visits.end() - ahead + stop.stranded;
}

[[gnu::noinline]] void add_up_queue(Run& run, const Stop& stop, Tick length) {
    const Index part = run.plan->nodes[stop.node].part;
    const Formula& target = run.plan->queues[part].target;
    const std::span<const Stop::Visit> arrivals = std::span(stop.visits).subspan(stop.backlog);
    const std::span served(arrivals.begin(), std::ranges::upper_bound(arrivals, length, {}, &Stop::Visit::start));
    Observations* const by_type = &run.observed(part, 0);
    TickSum waited = 0;
    const auto observe_all = [&](auto observe) {
        for (const Stop::Visit& visit : served) {
            const Tick wait = visit.start - visit.arrival;
            waited += static_cast<std::uint64_t>(wait);
            observe(by_type[visit.type], wait);
        }
    };
    if (target)
        observe_all([ticks = to_ticks(target.value())](Observations& seen, Tick wait) { seen.add(wait, ticks); });
    else
        observe_all([](Observations& seen, Tick wait) { seen.durations.add(wait); });
    NodeState& queue = run.nodes[stop.node];
    queue.entered += std::ssize(served);
    queue.left += std::ssize(served);
    queue.inside.add_passing(waited, longest_queue(stop));

    FacilityState::Totals& totals = run.facilities[run.plan->nodes[stop.exit].part].totals;
    totals.completed += stop.stays;
    totals.service += stop.worked;
    totals.times.work += stop.worked;
}

[[gnu::noinline]] void add_up_sink(Run& run, const Stop& stop, const Travellers& travellers, Tick length) {
    const bool is_block = stop.node < run.nodes.size();
    const auto part = static_cast<Index>(is_block ? run.plan->nodes[stop.node].part : run.plan->sinks.size());
    const Tick target = is_block ? to_ticks(run.plan->sinks[part].target.value()) : 0;
    const Tick begin = run.now - length;
    Observations* const by_type = &run.observed(run.sink_row(part), 0);
    TickSum since_begin = 0;
    for (const auto [time, number] : stop.coming) {
        const Leg& leg = travellers.legs[number];
        const Travellers::Traveller& traveller = travellers.all[leg.traveller];
        since_begin += static_cast<std::uint64_t>(time);
        by_type[leg.type].add(begin + time - traveller.born, target);
        if (traveller.entity != none) [[unlikely]]
            run.release(traveller.entity);
    }
    const std::int64_t gone = std::ssize(stop.coming);
    run.alive -= gone;
    run.census.finished += gone;
    run.families.add(-gone, run.now);
    run.families.add_passing(since_begin - TickSum{gone} * length, 0);
    if (is_block) {
        run.nodes[stop.node].entered += gone;
        run.sink_quotas[part] -= gone;
    }
}

} // namespace

void Stop::open(Run& run, Index n, Tick begin, Tick length) {
    const Plan& plan = *run.plan;
    coming.clear();
    visits.clear();
    delayed = worked = stays = 0;
    node = exit = n;
    kind = n < plan.nodes.size() ? plan.nodes[n].kind : BlockKind::sink;
    needs_no_calendar = kind == BlockKind::sink;
    if (kind == BlockKind::sink)
        return;
    if (kind == BlockKind::delay)
        own_time = &plan.delays[plan.nodes[n].part];
    if (kind == BlockKind::queue) {
        exit = plan.nodes[n].only_way;
        own_time = &plan.facilities[plan.nodes[exit].part].time;

        servers.clear();
        for (const Server& server : run.facilities[plan.nodes[exit].part].servers)
            servers.emplace_back(server.entity == none ? 0
                                                       : std::min(server.began + server.work_left - begin, length + 1),
                                 servers.size());
        servers.resize(std::max<std::size_t>(4, servers.size() + servers.size() % 2));
    }
    const std::vector<LinkPlan>& links = plan.nodes[exit].links;
    picks_link = plan.nodes[exit].routing == Routing::random && !links.empty();
    next = links.empty() ? none : links[0].to;
    durations = own_time && own_time->form == Formula::Form::draw ? &run.durations[own_time->stream] : nullptr;
}

void Stop::add_up(Run& run, const Travellers& travellers, Tick length) const {
    if (kind == BlockKind::sink)
        return add_up_sink(run, *this, travellers, length);
    if (kind == BlockKind::queue)
        add_up_queue(run, *this, length);
    NodeState& state = run.nodes[exit];
    state.entered += stays;
    state.left += stays;
    state.stays += stays;
    state.time_spent += delayed;
    state.inside.add_passing(delayed, 0);
    run.events += kind == BlockKind::generator ? 0 : stays;
}

} // namespace takt::inline core
