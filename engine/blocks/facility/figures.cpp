#include "engine/blocks/facility/facility.hpp"

namespace takt::inline core {
namespace {

const Facility& facility_of(const Reporter& reporter) {
    return reporter.node<Facility>();
}

ServerTimes times_of(const Reporter& reporter) {
    return facility_of(reporter).servers.times(reporter.run.now);
}

template <TickSum ServerTimes::*... Parts>
double share_of_duty(Reporter& reporter) {
    const ServerTimes times = times_of(reporter);
    return ratio(((times.*Parts) + ...), times.duty);
}

double idle_share(Reporter& reporter) {
    const ServerTimes times = times_of(reporter);
    return ratio(times.duty - times.work - times.setup - times.down - times.blocked, times.duty);
}

bool can_fail(const Plan& plan, Index n) {
    return bool(plan_of<FacilityPlan>(plan, n).between);
}

} // namespace

const FigureList& facility_figures() {
    using enum Quantity;
    using Times = ServerTimes;
    static const FigureList figures = joined(
        {passage_figures(),
         {{{"completed", "Completed", count, 1, "Pieces of work that ended."},
           [](Reporter& r) { return as_figure(facility_of(r).completed); }},
          {{"service_mean", "Mean work time", time, 0,
            "The completed work as drawn, without setups and interruptions."},
           [](Reporter& r) {
               return ratio(facility_of(r).service, TickSum{facility_of(r).completed} * ticks_per_unit);
           }},
          {{"preempted", "Interrupted", count, -1, "Times that a higher priority interrupted work."},
           [](Reporter& r) { return as_figure(facility_of(r).preempted); },
           [](const Plan& plan, Index n) { return plan[n].preempts; }},
          {{"failures", "Failures", count, -1, "Times that a server failed."},
           [](Reporter& r) { return as_figure(facility_of(r).failures); },
           can_fail},
          {overtime_statistic, [](Reporter& r) { return ratio(times_of(r).overtime, ticks_per_unit); },
           [](const Plan& plan, Index n) { return !plan_of<FacilityPlan>(plan, n).servers.is_constant(); }},
          {duty_statistic, [](Reporter& r) { return ratio(times_of(r).duty, ticks_per_unit); }},
          {utilization_statistic, share_of_duty<&Times::work>},
          {{"setup_share", "In setup", share, -1, "The share of duty time spent in setups."},
           share_of_duty<&Times::setup>,
           [](const Plan& plan, Index n) { return plan_of<FacilityPlan>(plan, n).has_setup; }},
          {{"down_share", "Down", share, -1, "The share of duty time under repair or waiting for it."},
           share_of_duty<&Times::down>,
           can_fail},
          {{"blocked_share", "Blocked", share, -1, "The share of duty time holding an entity that could not leave."},
           share_of_duty<&Times::blocked>},
          {{"idle_share", "Idle", share, 0, "The rest of duty time."}, idle_share},
          {{"waiting_share", "Waiting for a resource", share, -1,
            "The part of idle in which an entity was there but a resource was not."},
           share_of_duty<&Times::waiting>,
           [](const Plan& plan, Index n) { return !plan[n].claims.empty(); }},
          {{"occupancy", "Occupied", share, 0, "Working, in setup or blocked."},
           share_of_duty<&Times::work, &Times::setup, &Times::blocked>}}});
    return figures;
}

} // namespace takt::inline core
