#pragma once

#include "engine/state/run.hpp"

// The breaks of a resource. Each has its own clock on each unit, and waits until that unit is given back.
namespace takt::inline core {

/// Of a unit that has come on duty for the first time.
void start_clocks(Run& run, Index resource, Index number);
/// The unit has just been given back.
void count_use(Run& run, Index resource, Index number);
void ring_for_break(Run& run, const Timer& timer);
/// This comes before the next move and not at once, so that a unit which is taken from somebody goes to its taker.
void begin_due_breaks(Run& run);

} // namespace takt::inline core
