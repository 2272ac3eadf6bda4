#pragma once

#include "engine/data/arrivals.hpp"

namespace takt {

/// Fills in `orders.log` from steps that all have a start and a time, and warns in the sheet of those that overlap.
/// If a `delay` is named, the part of each gap between two steps in which a machine of the next was free becomes a
/// step there.
void study_log(Arrivals& orders, std::string_view delay, DataSheet& sheet);

} // namespace takt
