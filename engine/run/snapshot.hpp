#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

Snapshot snapshot_of(Run& run, std::size_t tokens, std::size_t servers);
std::vector<UnitView> units_in(const Run& run, std::size_t most);
std::vector<PendingEvent> pending_in(const Run& run, std::size_t most);

} // namespace takt::inline core
