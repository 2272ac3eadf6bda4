#include "engine/leap/plain.hpp"

#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/generator/generator.hpp"
#include "engine/blocks/queue/queue.hpp"
#include "engine/blocks/sink/sink.hpp"
#include "engine/plan/graph.hpp"

namespace takt::inline core {
namespace {

bool is_fixed(const Formula& formula) {
    return !formula || formula.is_constant();
}

/// In ticks; 0 if the time is not of a plain form.
double plain_mean(const Formula& time) {
    if (time.form == Formula::Form::draw)
        return std::max(1.0, time.distribution().moments().mean * ticks_per_unit);
    return time.is_constant() && time.ticks < never ? static_cast<double>(time.ticks) : 0;
}

/// Nothing else in a plain model reads an attribute, so one that cannot stop the run changes no figure.
bool can_be_skipped(const std::vector<Assignment>& assignments) {
    return std::ranges::all_of(assignments, [](const Assignment& set) {
        const Usage& usage = set.value.usage();
        return set.target.source == Source::attribute && !usage.may_fail && !usage.state &&
               !usage.reads(Source::attribute);
    });
}

bool is_plain(const Plan& plan, const GeneratorPlan& generator) {
    const auto is_plain_type = [&](Index type) {
        return type < plan.reported_types && can_be_skipped(plan.types[type].properties);
    };
    return !generator.start_step && generator.timing == GeneratorPlan::Timing::interval &&
           (generator.interval.is_constant() || generator.interval.form == Formula::Form::draw) &&
           generator.group.is_constant() && to_count(generator.group.value) > 0 &&
           std::ranges::all_of(generator.types, is_plain_type) &&
           generator.weights.size() == generator.weight_sums.size();
}

bool is_plain(const Plan& plan, const QueuePlan& queue) {
    using enum QueuePlan::Order;
    return !queue.may_refuse && queue.has_named_order() && (queue.order == priority || queue.order == fifo) &&
           !queue.patience && queue.links_from_back.empty() && is_fixed(queue.target) && queue.only_way != none &&
           plan[queue.only_way].has_servers;
}

bool is_plain(const Plan& plan, const FacilityPlan& facility) {
    return facility.only_works() && facility.most >= 1 && facility.most <= most_plain_servers &&
           facility.feeders.size() == 1 && plan[facility.feeders[0]].kind == BlockKind::queue;
}

/// A kind that the leap does not know is not plain.
bool is_plain_node(const Plan& plan, Index n) {
    const NodePlan& node = plan[n];
    const bool has_plain_ways =
        node.routing == Routing::first || (node.routing == Routing::random && !node.weight_sums.empty());
    if (node.concerns_records || node.keeps_accounts || !can_be_skipped(node.sets) || !has_plain_ways ||
        std::ranges::any_of(node.links, [](const LinkPlan& link) { return link.when || link.scrap; }))
        return false;
    return node.kind == BlockKind::generator  ? is_plain(plan, plan_of<GeneratorPlan>(plan, n))
           : node.kind == BlockKind::queue    ? is_plain(plan, plan_of<QueuePlan>(plan, n))
           : node.kind == BlockKind::facility ? is_plain(plan, plan_of<FacilityPlan>(plan, n))
           : node.kind == BlockKind::sink     ? is_fixed(plan_of<SinkPlan>(plan, n).target)
                                              : node.kind == BlockKind::delay && node.time;
}

/// By queue and delay, the least mean of the times that entities can spend at its exit.
std::vector<double> shortest_means(const Plan& plan) {
    std::vector<double> means(plan.size(), static_cast<double>(never));
    const auto allow = [&](Index n, double mean) { means[n] = std::min(means[n], mean); };
    const auto allow_own_time = [&](Index n) {
        if (plan[n].kind == BlockKind::queue || plan[n].kind == BlockKind::delay)
            allow(n, plain_mean(plan[plan[n].kind == BlockKind::queue ? plan[n].only_way : n].time));
    };
    for (const auto& node : plan.nodes)
        std::ranges::for_each(node->links, allow_own_time, &LinkPlan::to);
    for (const Step& step : plan.steps) {
        if (step.node == none)
            continue;
        if (step.formula != none)
            allow(step.node, plain_mean(plan.step_times[step.formula]));
        else if (step.time == no_time)
            allow_own_time(step.node);
        else
            allow(step.node, static_cast<double>(step.time));
    }
    return means;
}

} // namespace

std::optional<PlainModel> as_plain_model(const Plan& plan) {
    PlainModel plain{.pace = 1 / static_cast<double>(never), .skips_attributes = plan.slots.attributes > 0};
    for (Index n = 0; n < plan.size(); ++n) {
        if (!is_plain_node(plan, n))
            return std::nullopt;
        plain.has_delays |= plan[n].kind == BlockKind::delay;
        if (plan[n].supply)
            plain.generators.push_back(n);
    }
    const auto is_changing = [](const Follower& follower) { return !follower.formula.is_constant(); };
    // Entities on a loop of delays alone would make any number of events in a leap.
    if (plain.generators.empty() || plan.slots.present_step != none || !plan.schedules.empty() ||
        std::ranges::any_of(plan.followers, is_changing) ||
        std::ranges::any_of(plan.resources, &ResourcePlan::is_numbered) ||
        has_loop(plan, [&](Index n) { return plan[n].kind == BlockKind::delay; }))
        return std::nullopt;
    const std::vector<double> means = shortest_means(plan);
    if (std::ranges::min(means) == 0)
        return std::nullopt;

    for (Index n = 0; n < plan.size(); ++n)
        if (plan[n].has_servers)
            plain.pace += static_cast<double>(plan_of<FacilityPlan>(plan, n).most) / means[plan[n].feeders[0]];
    const auto is_on_line = [&](Index n) {
        return n != none && plan[n].kind == BlockKind::queue && plan[n].feeders.size() == 1;
    };
    for (const Index source : plain.generators) {
        const auto& generator = plan_of<GeneratorPlan>(plan, source);
        if (const double mean = plain_mean(generator.interval); mean > 0)
            plain.pace += generator.group.value / mean;
        for (Index n = generator.only_way; is_on_line(n); n = plan[plan[n].only_way].only_way)
            plain.line_stations.push_back(n);
    }
    return plain;
}

} // namespace takt::inline core
