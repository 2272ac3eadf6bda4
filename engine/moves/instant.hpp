#pragma once

#include "engine/state/run.hpp"

// The rule for one instant: first what is timed happens, then entities move one at a time until none can.
namespace takt::inline core {

/// Draws what a replication begins with and sets the first timers. The run must be fresh, and seeded.
void begin_run(Run& run);

/// Does the instant at `time`, which is at or before the next timer. Throws RunFault.
void do_instant(Run& run, Tick time);

/// Does the instants up to `time` and the run's end, but begins none once `events` has been reached.
/// In a run without an end it also stops after one that leaves only background timers.
void do_instants(Run& run, Tick time, std::int64_t events);

/// The first half of an instant: lets all happen that is timed for now, and moves nobody.
void ring_timers(Run& run);

} // namespace takt::inline core
