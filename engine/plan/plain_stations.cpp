#include "engine/plan/compiler.hpp"

namespace takt::inline core {

void find_plain_stations(Plan&) {}

} // namespace takt::inline core
