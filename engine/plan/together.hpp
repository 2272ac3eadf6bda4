#pragma once

#include "engine/plan/plan.hpp"

namespace takt::inline core {

/// Adds the rows in which the copies of a component are reported together, for all that has rows so far.
void add_rows_of_families(Plan& plan);

} // namespace takt::inline core
