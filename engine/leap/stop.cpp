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
    Queue& queue = node<Queue>(run, stop.node);
    const Formula& target = queue.own_plan().target;
    const std::span<const Stop::Visit> arrivals = std::span(stop.visits).subspan(stop.backlog);
    const std::span served(arrivals.begin(), std::ranges::upper_bound(arrivals, length, {}, &Stop::Visit::start));
    Observations* const by_type = &queue.waits[0];
    TickSum waited = 0;
    const auto observe_all = [&](auto observe) {
        for (const Stop::Visit& visit : served) {
            const Tick wait = visit.start - visit.arrival;
            waited += static_cast<std::uint64_t>(wait);
            observe(by_type[visit.type], wait);
        }
    };
    if (target)
        observe_all([ticks = target.ticks](Observations& seen, Tick wait) { seen.add(wait, ticks); });
    else
        observe_all([](Observations& seen, Tick wait) { seen.durations.add(wait); });
    queue.entered += std::ssize(served);
    queue.left += std::ssize(served);
    queue.inside.add_area(waited);
    queue.peak.raise(longest_queue(stop));

    Facility& facility = node<Facility>(run, stop.exit);
    facility.completed += stop.stays;
    facility.service += stop.worked;
    facility.servers.add_work(stop.worked);
}

[[gnu::noinline]] void add_up_sink(Run& run, const Stop& stop, const Travellers& travellers, Tick length) {
    Sink* const sink = stop.node < run.plan->size() ? &node<Sink>(run, stop.node) : nullptr;
    const Tick target = sink && sink->own_plan().target ? sink->own_plan().target.ticks : no_time;
    const Tick begin = run.now - length;
    Observations* const by_type = &(sink ? sink->flow_times : run.route_ends)[0];
    TickSum since_begin = 0;
    for (const auto [time, number] : stop.coming) {
        const Leg& leg = travellers.legs[number];
        const Travellers::Traveller& traveller = travellers.all[leg.traveller];
        since_begin += static_cast<std::uint64_t>(time);
        by_type[leg.type].add(begin + time - traveller.born, target);
        if (traveller.entity != none) [[unlikely]]
            run.entities.remove(run.entities[traveller.entity]);
    }
    const std::int64_t gone = std::ssize(stop.coming);
    run.population.finish_many(gone, TickSum{gone} * length - since_begin, run.now);
    if (sink) {
        sink->entered += gone;
        sink->quota -= gone;
    }
}

} // namespace

void Stop::open(Run& run, Index n, Tick begin, Tick length) {
    const Plan& plan = *run.plan;
    coming.clear();
    visits.clear();
    delayed = worked = stays = 0;
    node = exit = n;
    kind = n < plan.size() ? plan[n].kind : BlockKind::sink;
    needs_no_calendar = kind == BlockKind::sink;
    if (kind == BlockKind::sink)
        return;
    if (kind == BlockKind::delay)
        own_time = &plan[n].time;
    if (kind == BlockKind::queue) {
        exit = plan[n].only_way;
        own_time = &plan[exit].time;
        servers.clear();
        const Servers& own = core::node<Facility>(run, exit).servers;
        for (Index s = 0; s < own.size(); ++s)
            servers.emplace_back(own[s].entity == none
                                     ? 0
                                     : std::min(own[s].began + own[s].phases[Phase::work].left - begin, length + 1),
                                 s);
        servers.resize(std::max<std::size_t>(4, servers.size() + servers.size() % 2));
    }
    const std::vector<LinkPlan>& links = plan[exit].links;
    picks_link = plan[exit].routing == Routing::random && !links.empty();
    next = links.empty() ? none : links[0].to;
    durations = own_time && own_time->form == Formula::Form::draw ? &run.draws.durations[own_time->stream] : nullptr;
}

void Stop::add_up(Run& run, const Travellers& travellers, Tick length) const {
    if (kind == BlockKind::sink)
        return add_up_sink(run, *this, travellers, length);
    if (kind == BlockKind::queue)
        add_up_queue(run, *this, length);
    Node& state = run.nodes[exit];
    state.entered += stays;
    state.left += stays;
    state.stays += stays;
    state.time_spent += delayed;
    state.inside.add_area(delayed);
    run.events += kind == BlockKind::generator ? 0 : stays;
}

} // namespace takt::inline core
