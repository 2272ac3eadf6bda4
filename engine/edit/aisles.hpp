#pragma once

#include "engine/edit/names.hpp"

// Drawing the floor's paths. What would pass a limit throws InputError.
namespace takt {

/// The name of the place that is there, or of a new point, which parts any path on which it lies.
std::string point_at(Model& model, Position at);
/// Whether Takt made the name up.
bool is_unnamed_point(std::string_view place);
/// It meets the places and the paths that it crosses, and replaces those along which it runs.
void add_path(Model& model, Position from, Position to, bool one_way);
/// By the shortest path to the nearest aisle, if there is one.
void join_to_aisle(Model& model, const std::string& place);
/// Undoes that, and returns true, if the place has just such a path.
bool leave_aisle(Model& model, const std::string& place);
/// Removes those of these places that are unnamed points, and no longer an end, a corner or a junction.
void tidy_points(Model& model, const Names& places);

} // namespace takt
