#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

/// Says of one entity what it is, and what it is doing or waiting for. Nothing if none in the model has this id.
std::optional<EntityView> explain(Run& run, std::int64_t id);

/// Puts the entities of a node that `reorders` into the order of this moment, which changes no result.
void reorder_for_showing(Run& run, Node& node);

} // namespace takt::inline core
