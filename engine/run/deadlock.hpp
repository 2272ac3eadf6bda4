#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

/// Throws RunFault if entities wait for each other's places or resources. Returns a measure of the work that it took.
/// At the end of a run it need not allow for servers that a variable might yet add.
std::int64_t check_for_deadlock(Run& run, bool is_final);

} // namespace takt::inline core
