#pragma once

#include "engine/state/run.hpp"

// What the records make of an entity's moves. Each function takes a batch as its members.

namespace takt::inline core {

/// The entity has entered a node that `concerns_records`.
void pass_records(Run& run, const NodePlan& node, const Entity& entity);
/// The entity leaves the model.
void leave_records(Run& run, const Entity& entity);
/// The copy has just been made.
void share_trips(Run& run, const Entity& original, const Entity& copy);
/// A join merges the part into the one that is kept, which goes on with the trips that it lacks.
void merge_trips(Run& run, const Entity& part, const Entity& kept);

} // namespace takt::inline core
