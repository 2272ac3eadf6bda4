#include "engine/model/statistics.hpp"

#include <algorithm>

namespace takt {

std::span<const Statistic> statistics() {
    using enum Quantity;
    // clang-format off
    static constexpr Statistic all[] = {
        {"created", "Created", count, 0, "Entities that were created."},
        {"entered", "Entered", count, 0, "Entities that entered. A sink, batch or unbatch counts members."},
        {"left", "Left", count, 0, "Entities that left, by a time-out too."},
        {"remaining", "Still there", count, 0, "Entities that are there at the end."},
        {"length_mean", "Mean length", level, -1, "The number waiting or held, averaged over time."},
        {"length_max", "Longest queue", count, -1, "The most that waited once an instant had settled."},
        {"wait_mean", "Mean wait", time, -1, "Over all waits that ended, zero waits and time-outs too."},
        {"wait_p50", "Median wait", time, -1, "Half of the waits were no longer."},
        {"wait_p90", "Wait, 90th percentile", time, -1, "90 % of the waits were no longer."},
        {"wait_p95", "Wait, 95th percentile", time, -1, "95 % of the waits were no longer."},
        {"wait_max", "Longest wait", time, -1, "Of those that ended."},
        {"no_wait", "Did not wait", count, 1, "Entities that left at the instant they came."},
        {"wait_mean_nonzero", "Mean wait of those who waited", time, -1, "Zero waits are left out."},
        {"timed_out", "Gave up", count, -1, "Entities whose patience ran out."},
        {"oldest_wait", "Longest unfinished wait", time, -1, "Of those still waiting at the end."},
        {"within_target", "Within target", share, 1, "Of the waits or flow times that ended. A time-out is a miss."},
        {"completed", "Completed", count, 1, "Pieces of work that ended."},
        {"service_mean", "Mean work time", time, 0, "The completed work as drawn, without setups and interruptions."},
        {"preempted", "Interrupted", count, -1, "Times that a higher priority interrupted work."},
        {"failures", "Failures", count, -1, "Times that a server failed."},
        {"overtime", "Overtime", time, -1, "Work and setup, or units in use, above the number on duty."},
        {"duty_time", "Time on duty", time, 0, "Server time on duty or in overtime."},
        {"utilization", "Utilization", share, 0, "The share of duty time spent working, or in use."},
        {"setup_share", "In setup", share, -1, "The share of duty time spent in setups."},
        {"down_share", "Down", share, -1, "The share of duty time under repair or waiting for it."},
        {"blocked_share", "Blocked", share, -1, "The share of duty time holding an entity that could not leave."},
        {"idle_share", "Idle", share, 0, "The rest of duty time."},
        {"waiting_share", "Waiting for a resource", share, -1, "The part of idle in which an entity was there but a resource was not."},
        {"occupancy", "Occupied", share, 0, "Working, in setup or blocked."},
        {"throughput", "Throughput", rate, 1, "Entities that left here per time unit."},
        {"flow_time_mean", "Mean flow time", time, -1, "From an entity's creation to its leaving."},
        {"flow_time_p50", "Median flow time", time, -1, "Half of the flow times were no longer."},
        {"flow_time_p90", "Flow time, 90th percentile", time, -1, "90 % of the flow times were no longer."},
        {"flow_time_p95", "Flow time, 95th percentile", time, -1, "95 % of the flow times were no longer."},
        {"flow_time_max", "Longest flow time", time, -1, "Of the entities that left."},
        {"time_mean", "Mean time inside", time, 0, "From entering to leaving; in a join, of every part."},
        {"in_use_mean", "Mean units in use", level, 0, "Averaged over time."},
        {"mean", "Mean over time", number, 0, "A variable's value, averaged over time."},
        {"final", "Final value", number, 0, "A variable's value at the end."},
        {"change", "Change", number, 0, "A variable's change since the warm-up."},
        {"copies", "Copies", count, 0, "Entities that a split made."},
        {"finished", "Finished", count, 1, "Entities that left the model."},
        {"merged", "Merged", count, 0, "Entities that a join merged into another."},
        {"wip_mean", "Mean in system", level, -1, "Entities in the model, averaged over time. A family counts once."},
        {"end_time", "End time", time, -1, "When the run ended."},
    };
    // clang-format on
    return all;
}

const Statistic* find_statistic(std::string_view key) {
    const auto all = statistics();
    const auto found = std::ranges::find(all, key, &Statistic::key);
    return found == all.end() ? nullptr : &*found;
}

} // namespace takt
