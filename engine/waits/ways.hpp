#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

/// One way in which a waiting entity could go on, and all that it needs for that.
struct WayOn {
    /// `none` if it would leave the model, or go on within its node.
    Index to = none;
    Index port = 0;
    Needs needs;
};

/// For a ready entity, each link or step that waiting could open, with those of a node that would pass it through in
/// place of that node. For any other, what its node says. It reads conditions, which changes nothing.
std::vector<WayOn> ways_on(Run& run, const Entity& entity);

/// What keeps an entity that is not ready.
Wait wait_of(const Run& run, const Entity& entity);

} // namespace takt::inline core
