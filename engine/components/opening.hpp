#pragma once

#include "engine/model/model.hpp"

// A component is edited as if it were the model, so that every edit works there as it does outside.

namespace takt {

/// The component's blocks and own definitions, in the setting of the whole model, which must outlive it.
Model opened(const Model& whole, const Model& component);
/// Puts back an opened component that has been changed from `before` to `after`. What refers to its ports, blocks and
/// definitions from outside follows. Throws InputError if its new name is taken.
void put_back(Model& whole, const Model& before, Model after);

} // namespace takt
