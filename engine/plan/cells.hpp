#pragma once

#include "engine/expression/term.hpp"

namespace takt::inline core {

/// In the order of `statistics()`.
enum class Figure : std::uint8_t {
    created,
    entered,
    left,
    remaining,
    length_mean,
    length_max,
    wait_mean,
    wait_p50,
    wait_p90,
    wait_p95,
    wait_max,
    no_wait,
    wait_mean_nonzero,
    timed_out,
    oldest_wait,
    within_target,
    completed,
    service_mean,
    preempted,
    failures,
    overtime,
    duty_time,
    utilization,
    setup_share,
    down_share,
    blocked_share,
    idle_share,
    waiting_share,
    occupancy,
    throughput,
    flow_time_mean,
    flow_time_p50,
    flow_time_p90,
    flow_time_p95,
    flow_time_max,
    time_mean,
    in_use_mean,
    mean,
    final,
    change,
    copies,
    finished,
    merged,
    wip_mean,
    end_time
};

/// Where a row of the report gets its figure.
struct Cell {
    enum class Subject : std::uint8_t { block, resource, variable, model, measure };

    Subject subject = Subject::model;
    Index index = 0;
    Figure figure = Figure::created;
    /// 0 for all types together.
    Index type = 0;
};

} // namespace takt::inline core
