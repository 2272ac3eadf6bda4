#pragma once

#include "engine/moves/staffing.hpp"

// Taking and giving back the units of resources, and waiting for them.
namespace takt::inline core {

/// Null if all are free. Only the claims of a repair have no entity.
inline const Claim* first_lacking(Run& run, const Claims& claims, const Entity* entity) {
    for (const Claim& claim : claims) {
        if (claim.is_intricate) [[unlikely]]
            return first_not_allotted(run, claims, entity);
        if (run.resources[claim.resource].free() < claim.count)
            return &claim;
    }
    return nullptr;
}

inline bool has_units(Run& run, const Claims& claims, const Entity* entity) {
    return !first_lacking(run, claims, entity);
}

/// The claimant has refused the entity. Its feeders will be woken in their turn when the units are free.
void enlist(Run& run, const Claim& claim, const Entity& refused);
void enlist_for_all(Run& run, const Claims& claims, const Entity& refused);
/// For the one of these claims that is lacking, or for all if they hang together.
inline void enlist(Run& run, const Claims& claims, const Claim& lacking, const Entity& refused) {
    lacking.is_intricate ? enlist_for_all(run, claims, refused) : enlist(run, lacking, refused);
}
/// Wakes the claimant's feeders, and the claimant itself for its interrupted work.
void wake_for_claimant(Run& run, Node& claimant);

/// The taker has lacked nothing else for the time of `wait`.
inline void take_units(Run& run, const Claims& claims, Taker taker, Tick wait) {
    if (run.tracks_units) [[unlikely]]
        return grant_claims(run, claims, taker, wait);
    for (const Claim& claim : claims) {
        Resource& resource = run.resources[claim.resource];
        resource.take(claim.count, run.now);
        resource.count_claim(wait);
        run.tell(run.plan->resources[claim.resource].listeners);
    }
}
void give_back_units(Run& run, const Claims& claims, Taker taker);
/// Has all look again who wait for this resource or its teams, or for any that the work uses.
void announce_units(Run& run, Index resource);
void announce_units(Run& run, const Claims& claims, const Entity& working);
/// Reads how many are on duty. False if that has not changed.
bool follow_units(Run& run, Index resource);

/// One for each claim, of the node that makes them, and before these one for each very unit that is lacking.
void add_needs(const Run& run, const Claims& claims, const Entity* entity, Index node, Needs& needs);

/// Begins the breaks that are due, and the repairs whose units are free, in the order in which the servers failed.
void start_repairs(Run& run);

/// Takes the units for the repair of a server that stopped at `since`. Returns when it ends, or `no_time` if units are
/// lacking.
Tick begin_repair(Run& run, const StopPlan& stop, Breakdown server, Tick since);

// Taking units from work: one rule for who gives way.

/// Adds to `victims` the work of a lower priority that must give way for something of this priority to have all the
/// units. False if that is not enough.
bool add_victims_for_units(Run& run, const Claims& claims, const Entity* entity, double priority, FewIndices& victims);
void preempt_work(Run& run, const FewIndices& victims);
/// Interrupts work that pauses, until no more units of these resources are in use than are on duty.
void pause_work_off_duty(Run& run, const FewIndices& resources);

} // namespace takt::inline core
