#pragma once

#include "engine/study/goal.hpp"
#include "engine/study/scenarios.hpp"

// What a study that is saved with its model asks for. Everything throws InputError.
namespace takt {

/// The error offers the nearest name.
const Study& find_study(const Model& model, std::string_view name);

/// Those of a comparison: each of its scenarios with each combination of its sweeps. `settings` hold in all of
/// them, unless they are swept.
std::vector<Scenario> scenarios_of(const Model& model, const Study& study, const Table& settings = {});

/// That of a search.
Goal goal_of(const Study& study);

/// Replaces the study of the same name, or else adds it.
void save_study(Model& model, const Study& study);

} // namespace takt
