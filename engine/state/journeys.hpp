#pragma once

#include "engine/kernel/time.hpp"

// Places are numbered as in the outline's `ways`.
namespace takt {

/// A way from one place to another, at an even speed.
struct Journey {
    /// -1 for an entity that walks by itself.
    int resource = -1;
    /// From 0.
    int unit = 0;
    int from = -1;
    int to = -1;
    Tick departs = 0;
    Tick arrives = 0;

    bool operator==(const Journey&) const = default;
};

/// The journeys from one place to another that have begun since the warm-up.
struct Traffic {
    int from = -1;
    int to = -1;
    std::int64_t journeys = 0;

    bool operator==(const Traffic&) const = default;
};

} // namespace takt
