#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

/// Draws what a replication begins with and sets the first timers. The run must be fresh from `reset`.
void begin_run(Run& run);

/// Sets the clock to `time`, at or before the next timer, lets all that is timed for then happen, and then moves
/// entities until none can. Throws RunFault.
void do_instant(Run& run, Tick time);

/// Does the instants up to `time` and the run's end, but begins none once `events` has been reached.
/// In a run without an end it also stops after one that leaves only background timers.
void do_instants(Run& run, Tick time, std::int64_t events);

} // namespace takt::inline core
