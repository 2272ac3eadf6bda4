#pragma once

#include "engine/model/floor.hpp"

#include <optional>
#include <span>

namespace takt {

double metres_between(Position from, Position to);
double length_of(std::span<const Position> line);
/// Of the line as which the conveyor is drawn; nothing if it has none.
std::optional<double> drawn_length(const Floor& floor, std::string_view conveyor);

Position on_the_millimetre(Position at);

struct Segment {
    Position from;
    Position to;
};
Position nearest_on(const Segment& segment, Position point);
double distance_to_segment(const Segment& segment, Position point);
/// Nothing if they are parallel.
std::optional<Position> crossing_of(const Segment& one, const Segment& other);

Footprint footprint_of(const Floor& floor, std::string_view place);
/// Whether the point is within `margin` of something that stands at `middle`.
bool covers(Position middle, const Footprint& footprint, Position point, double margin);
/// Where the line from its middle to `toward` is `margin` clear of it, or ends.
Position way_out(Position middle, const Footprint& footprint, Position toward, double margin);

/// The name of the place at which a conveyor's line ends. That at which it starts has the conveyor's name.
std::string end_of_line(std::string_view conveyor);
/// The floor's `places`, and the ends of its lines.
Places all_places(const Floor& floor);

} // namespace takt
