#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

/// What is set on a batch is set on each member too, but a variable only once.
void apply(Run& run, const std::vector<Assignment>& assignments, Entity& entity);

/// Gives an entity, and all that it carries, an attribute as another entity has it.
void copy_attribute(Run& run, Index attribute, const Entity& from, const Entity& to);

} // namespace takt::inline core
