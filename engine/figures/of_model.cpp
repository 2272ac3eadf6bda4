// The figures of resources, of variables and of the model as a whole.
#include "engine/figures/common.hpp"

namespace takt::inline core {
namespace {

const Resource& resource_of(const Reporter& reporter) {
    return reporter.run.resources[reporter.subject()];
}

const Variable& variable_of(const Reporter& reporter) {
    return reporter.run.variables[reporter.subject()];
}

TickSum resource_duty(const Reporter& r) {
    return resource_of(r).on_duty().area(r.run.now) + resource_of(r).overtime().area(r.run.now);
}

double resource_utilization(Reporter& r) {
    return ratio(resource_of(r).in_use().area(r.run.now), resource_duty(r));
}

bool has_shifts(const Plan& plan, Index resource) {
    return std::ranges::any_of(plan.suppliers(resource),
                               [&](Index n) { return !plan.resources[n].units.is_constant(); });
}

bool has_breaks(const Plan& plan, Index resource) {
    return std::ranges::any_of(plan.suppliers(resource), [&](Index n) { return !plan.resources[n].breaks.empty(); });
}

template <std::int64_t Population::Counts::* Count>
double population_count(Reporter& reporter) {
    return as_figure(reporter.run.population.counts().*Count);
}

template <bool NodeTraits::* Trait>
bool any_node(const Plan& plan, Index) {
    return std::ranges::any_of(plan.nodes, [](const auto& node) { return (*node).*Trait; });
}

} // namespace

const FigureList& resource_figures() {
    static const FigureList figures = joined(
        {{{utilization_statistic, resource_utilization},
          {.statistic = {"in_use_mean", "Mean units in use", Quantity::level, 0, "Averaged over time."},
           .value = [](Reporter& r) { return ratio(resource_of(r).in_use().area(r.run.now), r.span); },
           .level = [](Reporter& r) { return as_figure(resource_of(r).in_use().value()); }},
          {overtime_statistic,
           [](Reporter& r) { return ratio(resource_of(r).overtime().area(r.run.now), ticks_per_unit); }, has_shifts},
          {duty_statistic, [](Reporter& r) { return ratio(resource_duty(r), ticks_per_unit); }},
          {down_statistic,
           [](Reporter& r) { return ratio(resource_of(r).resting().area(r.run.now), resource_duty(r)); }, has_breaks},
          {{"claims", "Times claimed", Quantity::count, 0, "Each claim counts once at each resource that supplies it."},
           [](Reporter& r) { return as_figure(resource_of(r).claims()); }},
          {wait_figures().front().statistic,
           [](Reporter& r) {
               return ratio(resource_of(r).waited(), TickSum{resource_of(r).claims()} * ticks_per_unit);
           }}},
         travel_figures()});
    return figures;
}

const FigureList& variable_figures() {
    static const FigureList figures{
        {.statistic = {"mean", "Mean over time", Quantity::number, 0, "A variable's value, averaged over time."},
         .value =
             [](Reporter& r) {
                 return r.span == 0 ? no_figure : variable_of(r).area(r.run.now) / static_cast<double>(r.span);
             },
         .level = [](Reporter& r) { return variable_of(r).value(); }},
        {final_statistic, [](Reporter& r) { return variable_of(r).value(); }},
        {{"change", "Change", Quantity::number, 0, "A variable's change since the warm-up."},
         [](Reporter& r) { return variable_of(r).change(); }}};
    return figures;
}

const FigureList& model_figures() {
    using Counts = Population::Counts;
    static const FigureList figures =
        joined({{{created_figure().statistic, population_count<&Counts::created>},
                 {{"copies", "Copies", Quantity::count, 0, "Entities that a split made."},
                  population_count<&Counts::copies>,
                  any_node<&NodeTraits::splits>},
                 {{"finished", "Finished", Quantity::count, 1, "Entities that left the model."},
                  population_count<&Counts::finished>},
                 {{"merged", "Merged", Quantity::count, 0, "Entities that a join merged into another."},
                  population_count<&Counts::merged>,
                  any_node<&NodeTraits::joins>},
                 {remaining_figure().statistic, [](Reporter& r) { return as_figure(r.run.population.alive()); }},
                 {.statistic = {"wip_mean", "Mean in system", Quantity::level, -1,
                                "Entities in the model, averaged over time. A family counts once."},
                  .value = [](Reporter& r) { return ratio(r.run.population.families().area(r.run.now), r.span); },
                  .level = [](Reporter& r) { return as_figure(r.run.population.families().value()); }},
                 {{"end_time", "End time", Quantity::time, -1, "When the run ended."},
                  [](Reporter& r) { return to_units(r.run.now); }},
                 // For measures alone: it would only repeat the end time in most reports.
                 {{"counted_time", "Time counted", Quantity::time, 0, "From the end of the warm-up to the end."},
                  [](Reporter& r) { return to_units(r.span); },
                  [](const Plan&, Index) { return false; }}},
                flow_time_figures()});
    return figures;
}

} // namespace takt::inline core
