#pragma once

#include "engine/plan/node_plan.hpp"

// The terms in which every kind says what an entity waits for. Explanations put them into words, and the search for a
// deadlock asks whether those who are stuck themselves have what is needed.
namespace takt::inline core {

struct Need {
    enum Kind : std::uint8_t {
        place,    ///< at `port` of `node`, which has at most `count` of them
        units,    ///< `count` of `resource`, for `node`
        gate,     ///< that the condition of `link` is `truth`
        arrivals, ///< that more entities come to `port` of `node`
        stock,    ///< that somebody puts into the stock `node`, or makes room by taking from it, as `port` says
    };
    static constexpr Index of_putting = 0;
    static constexpr Index of_taking = 1;

    Kind kind;
    /// Whether it is met at present.
    bool is_met = false;
    Index node = none;
    Index port = 0;
    Index resource = none;
    std::int64_t count = 0;
    const LinkPlan* link = nullptr;
    bool truth = true;
    /// If no other unit of the resource will do.
    Index unit = none;
};

/// All must be met at once.
using Needs = std::vector<Need>;

/// What keeps an entity inside its node.
struct Wait {
    /// A sentence without its full stop. The needs that are not met may follow it, or else the time of its timer.
    std::string doing;
    /// None if it only waits for time to pass.
    Needs needs = {};
    std::string_view before_timer = " until";
};

/// Places of a node that one waiting entity, or something else, keeps from others.
struct Occupant {
    /// The entity whose units count with it, or `none`.
    Index entity;
    Tick since;
    Index port = 0;
    std::int64_t places = 1;
    /// Those that the node keeps for it, as they were claimed.
    Claims units = {};
};
using Occupants = std::vector<Occupant>;

/// A server that is out of action until its needs are met.
struct Stoppage {
    Occupant occupant;
    Needs needs;
};

} // namespace takt::inline core
