#pragma once

#include "engine/model/floor.hpp"

#include <optional>
#include <span>

namespace takt {

double metres_between(Position from, Position to);
double length_of(std::span<const Position> line);
/// Of the line as which the conveyor is drawn; nothing if it has none.
std::optional<double> drawn_length(const Floor& floor, std::string_view conveyor);

/// The name of the place at which a conveyor's line ends. That at which it starts has the conveyor's name.
std::string end_of_line(std::string_view conveyor);
/// The floor's `places`, and the ends of its lines.
Places all_places(const Floor& floor);

} // namespace takt
