#pragma once

#include "engine/state/run.hpp"

// Taking and giving back the units of resources, and waiting for them.
namespace takt::inline core {

/// Null if all are free.
inline const Claim* first_lacking(const Run& run, const Claims& claims) {
    for (const Claim& claim : claims)
        if (run.resources[claim.resource].free() < claim.count)
            return &claim;
    return nullptr;
}

inline bool has_units(const Run& run, const Claims& claims) {
    return !first_lacking(run, claims);
}

/// The claimant has refused the entity. Its feeders will be woken in their turn when the units are free.
void enlist(Run& run, const Claim& claim, const Entity& refused);
/// Wakes the claimant's feeders, and the claimant itself for its interrupted work.
void wake_for_claimant(Run& run, Node& claimant);

inline void take_units(Run& run, const Claims& claims) {
    for (const Claim& claim : claims) {
        run.resources[claim.resource].take(claim.count, run.now);
        run.tell(run.plan->resources[claim.resource].listeners);
    }
}
void give_back_units(Run& run, const Claims& claims);
/// Has all look again who wait for these resources.
void announce_units(Run& run, const Claims& claims);
/// Reads how many are on duty. False if that has not changed.
bool follow_units(Run& run, Index resource);

/// One for each claim, of the node that makes them.
void add_needs(const Run& run, const Claims& claims, Index node, Needs& needs);

/// Begins the repairs whose units are free, in the order in which the servers failed.
void start_repairs(Run& run);

// Taking units from work: one rule for who gives way.

/// Adds to `victims` the work of a lower priority that must give way for something of this priority to have all the
/// units. False if that is not enough.
bool add_victims_for_units(const Run& run, const Claims& claims, double priority, FewIndices& victims);
void preempt_work(Run& run, const FewIndices& victims);
/// Interrupts work that pauses, until no more units of these resources are in use than are on duty.
void pause_work_off_duty(Run& run, const FewIndices& resources);

} // namespace takt::inline core
