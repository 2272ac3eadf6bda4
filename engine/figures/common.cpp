#include "engine/figures/common.hpp"

namespace takt::inline core {
namespace {

std::int64_t sum_over_parts(const Reporter& reporter, std::int64_t (*count)(const Node&)) {
    const auto [entry, exit] = reporter.run.plan->blocks[reporter.node().plan->block];
    std::int64_t sum = 0;
    for (Index part = entry; part <= exit; ++part)
        sum += count(reporter.run.nodes[part]);
    return sum;
}

std::int64_t entered_since_warmup(const Node& node) {
    return node.entered - node.entered_in_warmup;
}

double entered_block(Reporter& reporter) {
    return as_figure(entered_since_warmup(reporter.node()));
}

/// A move from one part to the next leaves no block.
double left_block(Reporter& reporter) {
    return as_figure(sum_over_parts(reporter, [](const Node& part) {
        return part.left - (part.continues_block ? entered_since_warmup(part) : 0);
    }));
}

double remaining_in_block(Reporter& reporter) {
    return as_figure(sum_over_parts(reporter, [](const Node& part) { return part.inside.value(); }));
}

} // namespace

FigureList joined(std::initializer_list<FigureList> lists) {
    FigureList all;
    for (const FigureList& list : lists)
        std::ranges::copy(list, std::back_inserter(all));
    return all;
}

Figure entered_figure() {
    return {
        {"entered", "Entered", Quantity::count, 0, "Entities that entered. A sink, batch or unbatch counts members."},
        entered_block};
}

Figure created_figure() {
    return {{"created", "Created", Quantity::count, 0, "Entities that were created."}, entered_block};
}

Figure remaining_figure() {
    return {{"remaining", "Still there", Quantity::count, 0, "Entities that are there at the end."},
            remaining_in_block};
}

FigureList passage_figures() {
    return {entered_figure(),
            {{"left", "Left", Quantity::count, 0, "Entities that left, by a time-out too."}, left_block},
            remaining_figure()};
}

Figure length_figure() {
    return {.statistic = {"length_mean", "Mean length", Quantity::level, -1,
                          "The number waiting or held, averaged over time."},
            .value = [](Reporter& r) { return ratio(r.node().inside.area(r.run.now), r.span); },
            .level = [](Reporter& r) { return as_figure(r.node().inside.value()); }};
}

const FigureList& stay_figures() {
    static const FigureList figures = joined(
        {passage_figures(),
         {length_figure(),
          {{"time_mean", "Mean time inside", Quantity::time, 0, "From entering to leaving; in a join, of every part."},
           [](Reporter& r) { return ratio(r.node().time_spent, TickSum{r.node().stays} * ticks_per_unit); }}}});
    return figures;
}

FigureList wait_figures() {
    return {duration_figure<&TimeSpread::mean>("wait_mean", "Mean wait",
                                               "Over all waits that ended, zero waits and time-outs too."),
            duration_figure<&TimeSpread::p50>("wait_p50", "Median wait", "Half of the waits were no longer."),
            duration_figure<&TimeSpread::p90>("wait_p90", "Wait, 90th percentile", "90 % of the waits were no longer."),
            duration_figure<&TimeSpread::p95>("wait_p95", "Wait, 95th percentile", "95 % of the waits were no longer."),
            duration_figure<&TimeSpread::max>("wait_max", "Longest wait", "Of those that ended.")};
}

FigureList flow_time_figures() {
    return {duration_figure<&TimeSpread::mean>("flow_time_mean", "Mean flow time",
                                               "From an entity's creation to its leaving."),
            duration_figure<&TimeSpread::p50>("flow_time_p50", "Median flow time",
                                              "Half of the flow times were no longer."),
            duration_figure<&TimeSpread::p90>("flow_time_p90", "Flow time, 90th percentile",
                                              "90 % of the flow times were no longer."),
            duration_figure<&TimeSpread::p95>("flow_time_p95", "Flow time, 95th percentile",
                                              "95 % of the flow times were no longer."),
            duration_figure<&TimeSpread::max>("flow_time_max", "Longest flow time", "Of the entities that left.")};
}

Figure within_target_figure(bool (*is_shown)(const Plan&, Index)) {
    return {.statistic = {"within_target", "Within target", Quantity::share, 1,
                          "Of the waits or flow times that ended. A time-out is a miss."},
            .value = [](Reporter& r) { return r.share_within_target(); },
            .is_shown = is_shown,
            .by_type = true,
            .of_durations = true};
}

} // namespace takt::inline core
