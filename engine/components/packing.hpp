#pragma once

#include "engine/edit/selection.hpp"
#include "engine/model/model.hpp"

// Making components of blocks, and blocks of components. Each throws InputError if it cannot be done.

namespace takt {

/// Replaces the selected blocks with an instance of a new component, and returns the instance's name. Links that cross
/// its edge pass through ports, and the definitions that only these blocks use become its own.
std::string make_component(Model& model, const Selection& selection);
/// Replaces an instance with the blocks of its copies, and returns those. A component that has no other instance goes.
Selection unpack(Model& model, const std::string& instance);
/// Returns the name of the new block.
std::string add_instance(Model& model, const std::string& component, Position at);
/// Adds the other model's components and the definitions that they use. Returns the names of those that are new.
std::vector<std::string> bring_in_components(Model& model, Model other);
/// Its instances follow.
void rename_component(Model& model, const std::string& from, const std::string& to);
/// Only one that has no instance.
void remove_component(Model& model, const std::string& name);

} // namespace takt
