#pragma once

#include "engine/plan/plan.hpp"

namespace takt::inline core {

/// Entities live in the run's pool and are named by their index there, so that a run can be copied.
struct Entity {
    /// The id of one that an on-demand generator has ready but has not yet created. It is last among equals.
    static constexpr std::int64_t draft = std::numeric_limits<std::int64_t>::max();

    std::int64_t id = 0;
    Tick born = 0;
    /// When its present wait began, if it waits.
    Tick since = 0;
    /// Of the present step of its route, until a block spends it.
    Tick step_time = no_time;
    double priority = 0;
    /// In a lane, entities go by the lowest rank, then the earliest `since`, then the lowest `order`.
    double rank = 0;
    std::int64_t order = 0;
    Tick entered = 0;

    Index type = 0;
    /// The next step of its route, in Plan::steps.
    Index step = 0;
    /// `none` while its place in the pool is free.
    Index node = none;
    /// The link that it is bound to, if any.
    Index link = none;
    /// `none` unless it is ready to leave its node.
    Index lane = none;
    /// Its neighbours in a lane's list; or `in_heap`, and its position there.
    Index previous = none;
    Index next = none;
    /// The stamp of the timer that it waits for, or 0. A timer with another stamp has been cancelled.
    std::uint32_t timer = 0;
    Index server = none;
    /// If it carries a batch, which.
    Index batch = none;
};

using Entities = std::vector<Entity>;

inline bool goes_before(const Entity& a, const Entity& b) {
    if (a.rank != b.rank)
        return a.rank < b.rank;
    return a.since != b.since ? a.since < b.since : a.order < b.order;
}

} // namespace takt::inline core
