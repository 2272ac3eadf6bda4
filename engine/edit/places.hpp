#pragma once

#include "engine/edit/names.hpp"

// Keeps the floor in step with the rest of a model.
namespace takt {

/// Those that a field may name, in order: on the floor, and in its table of distances.
Names place_names_in(const Model& model);

/// The floor's part of `rename`. Throws InputError if two places would have one name.
void rename_places(Model& model, const Renames& renames);
/// After these blocks were removed. A place that is still needed stays, as a point.
void drop_places(Model& model, const Names& blocks);

} // namespace takt
