#pragma once

#include "engine/state/run.hpp"

// Giving out units and taking them back in a run that `tracks_units`.
namespace takt::inline core {

/// For intricate claims. Null if all can be met.
const Claim* first_not_allotted(Run& run, const Claims& claims, const Entity* entity);

/// The claims must be able to be met.
void grant_claims(Run& run, const Claims& claims, Taker taker, Tick wait);
/// So many units must be free. The one that it names is taken if it can be.
void grant(Run& run, Grant wanted, const Taker& taker);

/// What work or a repair was given for these claims.
void return_claims(Run& run, const Claims& claims, Taker taker);
/// Units of a resource or team that the entity has seized, first those that it claimed under this name.
void return_seized(Run& run, Index entity, Units units);
void return_seized_unit(Run& run, Index entity, Index resource, Index unit);

/// Of a resource, or of all the members of a team.
std::int64_t count_seized(const Run& run, const Entity& entity, Index claimed);
/// `to` gets what `from` has seized, and has had the units that only `from` has had.
void hand_over_units(Run& run, Entity& from, Entity& to);

void set_units_on_duty(Run& run, Index resource, std::int64_t count);
/// The unit must be idle, or resting.
void set_resting(Run& run, Index resource, Index unit, bool is_resting);

} // namespace takt::inline core
