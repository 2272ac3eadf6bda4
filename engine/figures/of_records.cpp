// The figures of records.

#include "engine/figures/common.hpp"

#include <unordered_set>

namespace takt::inline core {
namespace {

const RecordState& state_of_record(const Reporter& reporter) {
    return reporter.run.records[reporter.subject()];
}

bool has_from(const Plan& plan, Index record) {
    return plan.records[record].slot != none;
}

bool has_record_target(const Plan& plan, Index record) {
    return bool(plan.records[record].target);
}

double recorded_within_target(Reporter& reporter) {
    const Recorded& recorded = reporter.recorded();
    return has_record_target(*reporter.run.plan, reporter.subject())
               ? ratio(recorded.within_target, recorded.sample.values().count() + recorded.missed)
               : no_figure;
}

template <int Percent>
double recorded_percentile(Reporter& reporter) {
    return reporter.recorded().sample.values().percentile(Percent);
}

FigureList figures_of_a_record(bool is_time) {
    using enum Quantity;
    const auto of_values = [=](std::string_view key, std::string_view label, std::string_view help,
                               double (*value)(Reporter&), bool counts_unfinished = true) {
        return Figure{.statistic = {key, label, is_time ? time : number, is_time ? -1 : 0, help},
                      .value = value,
                      .by_type = true,
                      .of_durations = counts_unfinished};
    };
    FigureList figures{
        {.statistic = {"count", "Recorded", count, 0, "Entities that were recorded. A batch counts as its members."},
         .value = [](Reporter& r) { return as_figure(r.recorded().sample.values().count()); },
         .by_type = true},
        of_values("mean", "Mean", "Of all that were recorded.",
                  [](Reporter& r) { return r.recorded().sample.values().mean(); }),
        of_values("p50", "Median", "Half of those recorded were no higher.", recorded_percentile<50>),
        of_values("p90", "90th percentile", "90 % of those recorded were no higher.", recorded_percentile<90>),
        of_values("p95", "95th percentile", "95 % of those recorded were no higher.", recorded_percentile<95>),
        of_values(
            "sd", "Standard deviation", "Of all that were recorded.",
            [](Reporter& r) { return r.recorded().sample.deviation(); }, false),
        of_values(
            "min", "Lowest", "Of all that were recorded.", [](Reporter& r) { return r.recorded().sample.least(); },
            false),
        of_values("max", "Highest", "Of all that were recorded.",
                  [](Reporter& r) { return r.recorded().sample.greatest(); }),
        {.statistic = {"within_target", "Within target", share, 1,
                       "Of those recorded, and of those that left the model on the way, which miss it."},
         .value = recorded_within_target,
         .is_shown = has_record_target,
         .by_type = true,
         .of_durations = true},
        {.statistic = {"missed", "Left on the way", count, -1, "Entities that left the model between its two ends."},
         .value = [](Reporter& r) { return as_figure(r.recorded().missed); },
         .is_shown = has_from,
         .by_type = true},
        {.statistic = {"length_mean", "Mean number on the way", level, -1,
                       "Entities between its two ends, averaged over time."},
         .value = [](Reporter& r) { return ratio(state_of_record(r).between().area(r.run.now), r.span); },
         .is_shown = has_from,
         .level = [](Reporter& r) { return as_figure(state_of_record(r).between().value()); }},
        {.statistic = {"remaining", "Still on the way", count, 0, "Entities between its two ends at the end."},
         .value = [](Reporter& r) { return as_figure(state_of_record(r).between().value()); },
         .is_shown = has_from}};
    for (Figure& figure : figures)
        figure.of_record = true;
    return figures;
}

} // namespace

const FigureList& record_figures(bool is_time) {
    static const std::array both{figures_of_a_record(false), figures_of_a_record(true)};
    return both[is_time ? 1 : 0];
}

const Recorded& Reporter::recorded() {
    if (cell_.together == none)
        return recorded_by_one();
    of_copies_ = {};
    for_each_subject([&] {
        const Recorded& one = recorded_by_one();
        of_copies_.sample.add(one.sample);
        of_copies_.within_target += one.within_target;
        of_copies_.missed += one.missed;
    });
    return of_copies_;
}

const Recorded& Reporter::recorded_by_one() {
    const RecordState& state = state_of_record(*this);
    const RecordPlan& record = run.plan->records[cell_.subject];
    if (!counts_unfinished_ || record.value || state.between().value() == 0)
        return state.of(cell_.type);
    if (const std::pair key(cell_.subject, cell_.type); std::exchange(with_open_trips_of_, key) == key)
        return with_open_trips_;
    with_open_trips_ = state.of(cell_.type);
    std::unordered_set<Index> seen;
    for (const Entity& entity : run.entities.places()) {
        if (entity.node == none || entity.is_batch() || (cell_.type != 0 && entity.type != cell_.type))
            continue;
        const Index trip = trip_of(run.entities, entity, record);
        if (trip == none || !state.is_open(trip) || !seen.insert(trip).second)
            continue;
        const Tick so_far = run.now - state.began(trip);
        with_open_trips_.sample.add(so_far);
        with_open_trips_.within_target += so_far <= target_so_far(record.target, entity) ? 1 : 0;
    }
    return with_open_trips_;
}

} // namespace takt::inline core
