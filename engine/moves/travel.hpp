#pragma once

#include "engine/state/run.hpp"

// Sending units and entities across the floor. A way that does not exist throws a RunFault.
namespace takt::inline core {

/// -1 if it has been at none. Only in a model that has a transport.
inline int last_place(const Run& run, const Entity& entity) {
    const double place = run.entities.slot(entity, run.plan->slots.place);
    return is_unset(place) ? -1 : static_cast<int>(place);
}

/// Of the units of a resource that moves, the free one that is nearest to the taker, then the lowest.
Index nearest_free_unit(const Run& run, Index resource, const Taker& taker);
/// Of the unit that a claim of this resource or team would get; infinity if none is free.
double distance_to_nearest_free(const Run& run, Index claimed, int place);

/// A unit of a resource that moves has just been granted, and sets off to its taker.
void call_unit(Run& run, Index resource, Index unit, const Taker& taker);
/// When the last of these is where it was called to; now if all are.
Tick arrival_of(const Run& run, std::span<const Grant> units);
/// Returns when it is there.
Tick send_to_break(Run& run, Index resource, Index unit, int place);

/// The entity sets off from its last place, in this node.
Journey carry(Run& run, Index node, const Entity& entity, const Grant& unit, int to);
Journey walk(Run& run, Index node, const Entity& entity, double speed, int to);

/// Adds the belts, the travellers and the traffic.
void show_movement(const Run& run, Snapshot& snapshot);

} // namespace takt::inline core
