#pragma once

#include "engine/edit/selection.hpp"
#include "engine/model/model.hpp"

namespace takt {

/// The selected blocks and labels as a model of their own, with the links among them and the parameters, variables,
/// schedules, resources and types that they use.
Model excerpt(const Model& model, const Selection& selection);

/// Adds an excerpt with its top left corner at `at`, and returns what is new. Its blocks get fresh names where they
/// need them. Where both define a name, the model's definition stays.
Selection paste(Model& model, Model excerpt, Position at);

/// The top left corner of the blocks and labels.
Position corner_of(const Model& model);

} // namespace takt
