#pragma once

#include "engine/plan/compile.hpp"
#include "engine/state/journeys.hpp"
#include "engine/study/crew.hpp"

#include <map>

namespace takt::ui {

/// How many journeys have passed between two neighbouring places, either way. The lower place comes first.
using LegCounts = std::map<std::pair<int, int>, std::int64_t>;

LegCounts legs_of(const std::vector<Traffic>& traffic, const Ways& ways);

/// Those of the whole first replication, or as far as it gets. None if nothing in the model travels.
LegCounts count_traffic(Crew& crew, const SharedPlan& plan);

} // namespace takt::ui
