// Finds out whether a model is made of plain stations alone, so that its runs can leap: see engine/leap.
//
// A plain station is a first-in queue without limit that alone feeds a facility with fixed servers and nothing but a
// time. Nothing refuses an entity, reads the run's state or lasts no time, and all entities have the same priority.
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"

namespace takt::inline core {
namespace {

bool is_fixed(const Formula& formula) {
    return !formula || formula.is_constant();
}

bool can_pick(const std::vector<double>& sums) {
    return !sums.empty() && sums.back() > 0;
}

/// In ticks; 0 if the time is not of a plain form.
double plain_mean(const Formula& time) {
    if (time.form == Formula::Form::draw)
        return std::max(1.0, time.distribution().moments().mean * ticks_per_unit);
    return time.is_constant() && to_ticks(time.value()) < never ? static_cast<double>(to_ticks(time.value())) : 0;
}

bool is_plain(const Plan& plan, const GeneratorPlan& generator) {
    const auto has_properties = [&](Index type) {
        return type >= plan.reported_types || !plan.types[type].properties.empty();
    };

    return generator.supply == GeneratorPlan::Supply::interval && generator.interval.form != Formula::Form::general &&
           generator.group.is_constant() && to_count(generator.group.value()) > 0 &&
           std::ranges::none_of(generator.types, has_properties) &&
           (generator.weights.empty() || can_pick(generator.weight_sums));
}

bool is_plain(const Plan& plan, const QueuePlan& queue) {
    const Index server = plan.nodes[queue.node].only_way;
    return queue.capacity == unlimited && (queue.order == Order::priority || queue.order == Order::fifo) &&
           !queue.order_by && !queue.patience && is_fixed(queue.target) && server != none &&
           plan.nodes[server].kind == BlockKind::facility;
}

bool is_plain(const Plan& plan, const FacilityPlan& facility) {
    const std::vector<Index>& feeders = plan.nodes[facility.node].feeders;
    return facility.plain && facility.most >= 1 && facility.most <= most_plain_servers && feeders.size() == 1 &&
           plan.nodes[feeders[0]].kind == BlockKind::queue;
}

bool is_plain(const Plan& plan, const NodePlan& node) {
    const auto is_open = [](const LinkPlan& link) { return !link.when; };

    const bool has_plain_ways = node.routing == Routing::first || node.links.empty() ||
                                (node.routing == Routing::random && can_pick(node.weight_sums));
    if (!node.sets.empty() || !has_plain_ways || !std::ranges::all_of(node.links, is_open))
        return false;
    switch (node.kind) {
    case BlockKind::generator: return is_plain(plan, plan.generators[node.part]);
    case BlockKind::queue: return is_plain(plan, plan.queues[node.part]);
    case BlockKind::facility: return is_plain(plan, plan.facilities[node.part]);
    case BlockKind::sink: return is_fixed(plan.sinks[node.part].target);
    default: return node.kind == BlockKind::delay;
    }
}

/// By queue and delay, the least mean of the times that entities can spend at its exit.
std::vector<double> shortest_means(const Plan& plan) {
    std::vector<double> means(plan.nodes.size(), static_cast<double>(never));
    const auto allow_own_time = [&](Index n) {
        const NodePlan& node = plan.nodes[n];
        if (node.kind == BlockKind::queue)
            means[n] = std::min(means[n], plain_mean(plan.facilities[plan.nodes[node.only_way].part].time));
        else if (node.kind == BlockKind::delay)
            means[n] = std::min(means[n], plain_mean(plan.delays[node.part]));
    };
    for (const NodePlan& node : plan.nodes)
        for (const LinkPlan& link : node.links)
            allow_own_time(link.to);
    for (const Step& step : plan.steps) {
        if (step.node == none)
            continue;
        if (step.formula != none)
            means[step.node] = std::min(means[step.node], plain_mean(plan.step_times[step.formula]));
        else if (step.time == no_time)
            allow_own_time(step.node);
        else
            means[step.node] = std::min(means[step.node], static_cast<double>(step.time));
    }
    return means;
}

} // namespace

void find_plain_stations(Plan& plan) {
    const auto is_delay = [&](Index n) { return plan.nodes[n].kind == BlockKind::delay; };
    // Entities on a loop of delays alone would make any number of events in a leap.
    if (plan.generators.empty() || !plan.schedules.empty() ||
        in_flow_order(plan, is_delay).size() < plan.delays.size() ||
        !std::ranges::all_of(plan.nodes, [&](const NodePlan& node) { return is_plain(plan, node); }))
        return;
    const std::vector<double> means = shortest_means(plan);
    if (std::ranges::min(means) == 0)
        return;

    const auto is_on_line = [&](Index n) {
        return n != none && plan.nodes[n].kind == BlockKind::queue && plan.nodes[n].feeders.size() == 1;
    };
    double pace = 1 / static_cast<double>(never);
    for (const FacilityPlan& facility : plan.facilities)
        pace += static_cast<double>(facility.most) / means[plan.nodes[facility.node].feeders[0]];
    for (const GeneratorPlan& generator : plan.generators) {
        if (const double mean = plain_mean(generator.interval); mean > 0)
            pace += generator.group.value() / mean;
        for (Index n = plan.nodes[generator.node].only_way; is_on_line(n);
             n = plan.nodes[plan.nodes[n].only_way].only_way)
            plan.line_stations.push_back(n);
    }
    plan.plain_pace = pace;
}

} // namespace takt::inline core
