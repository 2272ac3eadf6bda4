#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/queue/shared_servers.hpp"

namespace takt::inline core {
namespace {

bool is_shared(const Reporter& reporter) {
    return plan_of<FacilityPlan>(*reporter.run.plan, reporter.subject()).shared_by != none;
}

/// Reads what a Facility and SharedServers both count.
double of_servers(const Reporter& reporter, const auto& read) {
    return is_shared(reporter) ? read(reporter.node<SharedServers>()) : read(reporter.node<Facility>());
}

ServerTimes times_of(const Reporter& reporter) {
    return is_shared(reporter) ? reporter.node<SharedServers>().times(reporter.span, reporter.run.now)
                               : reporter.node<Facility>().servers.times(reporter.run.now);
}

template <TickSum ServerTimes::*... Parts>
double share_of_duty(Reporter& reporter) {
    const ServerTimes times = times_of(reporter);
    return ratio(((times.*Parts) + ...), times.duty);
}

double idle_share(Reporter& reporter) {
    const ServerTimes times = times_of(reporter);
    return ratio(times.duty - times.work - times.handling - times.setup - times.planned - times.down - times.blocked,
                 times.duty);
}

double availability(Reporter& reporter) {
    const ServerTimes times = times_of(reporter);
    return ratio(times.duty - times.setup - times.planned - times.down, times.duty);
}

double quality(Reporter& reporter) {
    return ratio(reporter.node().left - reporter.node().scrapped, reporter.node().left);
}

bool counts_scrap(const Plan& plan, Index n) {
    return std::ranges::any_of(plan[n].links, &LinkPlan::scrap);
}

double equipment_effectiveness(Reporter& reporter) {
    const double running = share_of_duty<&ServerTimes::work, &ServerTimes::handling>(reporter);
    return counts_scrap(*reporter.run.plan, reporter.subject()) ? running * quality(reporter) : running;
}

template <bool Planned>
bool has_stops(const Plan& plan, Index n) {
    return std::ranges::contains(plan_of<FacilityPlan>(plan, n).stops, Planned, &StopPlan::is_planned);
}

bool loses_time(const Plan& plan, Index n) {
    const auto& facility = plan_of<FacilityPlan>(plan, n);
    return facility.has_setup || !facility.stops.empty() || facility.has_handling() || counts_scrap(plan, n);
}

} // namespace

const FigureList& facility_figures() {
    using enum Quantity;
    using Times = ServerTimes;
    static const FigureList figures = joined(
        {passage_figures(),
         {{{"completed", "Completed", count, 1, "Pieces of work that ended."},
           [](Reporter& r) { return of_servers(r, [](const auto& own) { return as_figure(own.completed); }); }},
          {{"service_mean", "Mean work time", time, 0,
            "The completed work as drawn, without setups and interruptions."},
           [](Reporter& r) {
               return of_servers(
                   r, [](const auto& own) { return ratio(own.service, TickSum{own.completed} * ticks_per_unit); });
           }},
          {{"preempted", "Interrupted", count, -1, "Times that a higher priority interrupted work."},
           [](Reporter& r) { return of_servers(r, [](const auto& own) { return as_figure(own.preempted); }); },
           [](const Plan& plan, Index n) { return plan[n].preempts; }},
          {{"failures", "Failures", count, -1, "Times that a server failed."},
           [](Reporter& r) { return of_servers(r, [](const auto& own) { return as_figure(own.failures); }); },
           has_stops<false>},
          {overtime_statistic, [](Reporter& r) { return ratio(times_of(r).overtime, ticks_per_unit); },
           [](const Plan& plan, Index n) { return !plan_of<FacilityPlan>(plan, n).servers.is_constant(); }},
          {duty_statistic, [](Reporter& r) { return ratio(times_of(r).duty, ticks_per_unit); }},
          {utilization_statistic, share_of_duty<&Times::work>},
          {{"handling_share", "Loading and unloading", share, -1,
            "The share of duty time spent loading and unloading."},
           share_of_duty<&Times::handling>,
           [](const Plan& plan, Index n) { return plan_of<FacilityPlan>(plan, n).has_handling(); }},
          {{"setup_share", "In setup", share, -1, "The share of duty time spent in setups."},
           share_of_duty<&Times::setup>,
           [](const Plan& plan, Index n) { return plan_of<FacilityPlan>(plan, n).has_setup; }},
          {{"planned_share", "In a planned stop", share, -1, "The share of duty time in planned stops."},
           share_of_duty<&Times::planned>,
           has_stops<true>},
          {down_statistic, share_of_duty<&Times::down>, has_stops<false>},
          {{"blocked_share", "Blocked", share, -1, "The share of duty time holding an entity that could not leave."},
           share_of_duty<&Times::blocked>},
          {{"idle_share", "Idle", share, 0, "The rest of duty time."}, idle_share},
          {{"waiting_share", "Waiting for a resource", share, -1,
            "The part of idle in which an entity was there but a resource was not."},
           share_of_duty<&Times::waiting>,
           [](const Plan& plan, Index n) { return plan[n].uses_units || plan.has_loans; }},
          {{"occupancy", "Occupied", share, 0, "Working, loading or unloading, in setup or blocked."},
           share_of_duty<&Times::work, &Times::handling, &Times::setup, &Times::blocked>},
          {{"availability", "Availability", share, 1, "The share of duty time that is not in setups or stops."},
           availability,
           loses_time},
          {{"quality", "Quality", share, 1, "The share of entities that left by a link that is not marked as scrap."},
           quality,
           counts_scrap},
          {{"oee", "OEE", share, 1, "The share of duty time spent working, loading and unloading, times the quality."},
           equipment_effectiveness,
           loses_time}}});
    return figures;
}

} // namespace takt::inline core
