#pragma once

#include "engine/data/arrivals.hpp"

#include <span>

namespace takt {

/// Fills in `orders.log` from steps that all have a start and a time, and warns in the sheet of those that overlap.
/// A step's `by` comes as an index into `resources`, or as `nobody`. If a `delay` is named, the part of each gap
/// between two steps in which somebody who could do the next was free becomes a step there.
void study_log(Arrivals& orders, const std::vector<std::string>& resources, std::string_view delay, DataSheet& sheet);

/// For each team, the times that all its members have in common.
std::vector<Stretches> common_times(const std::vector<std::vector<std::uint32_t>>& teams,
                                    const std::function<const Stretches&(std::uint32_t worker)>& times_of);

} // namespace takt
