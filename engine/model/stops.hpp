#pragma once

#include "engine/model/model.hpp"

// A block keeps its first stop in fields such as `failures.repair`, and the others in `failures.more`.
namespace takt {

/// All of them in their order, each with keys such as `between` and `repair`.
std::vector<Table> stops_of(const Block& block);
void set_stops(Block& block, const std::vector<Table>& stops);

} // namespace takt
