#pragma once

#include "engine/state/reading.hpp"

// Schedules, and the numbers that follow them or other expressions, such as the servers and units on duty.
namespace takt::inline core {

/// Gives it its next value.
void advance_schedule(Run& run, Index schedule);

/// Reads the outdated numbers again.
void read_followers(Run& run);

/// Where numbers have changed, adds servers, and interrupts the work that must pause.
void adjust_to_followers(Run& run);

} // namespace takt::inline core
