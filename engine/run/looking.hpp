#pragma once

#include "engine/run/views.hpp"
#include "engine/state/run.hpp"

namespace takt::inline core {

Token token_of(const Run& run, Index e);
Snapshot snapshot_of(const Run& run, std::size_t tokens, std::size_t servers);
std::vector<PendingEvent> pending_in(const Run& run, std::size_t most);
/// It reads conditions, which changes nothing.
std::optional<EntityView> explain(Run& run, std::int64_t id);

} // namespace takt::inline core
