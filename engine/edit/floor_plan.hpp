#pragma once

#include "engine/edit/names.hpp"
#include "engine/edit/selection.hpp"

// Drawing on the floor. Positions are kept to the millimetre. What would pass a limit throws InputError.
namespace takt {

/// A transport has none: it moves entities between the places of others.
bool can_have_a_place(const Block& block);

/// The model with its components expanded, as the floor shows it. If they are faulty, it is left as it is.
Model laid_flat(const Model& model);

/// Gives the blocks places that lie as their cards do. The copies of components get a row each, below them.
void draw_first_floor(Model& model);
/// A conveyor gets a straight line of its length, with its middle there.
void put_on_floor(Model& model, const std::string& block, Position at);
/// With their paths. The blocks stay in the model.
void take_off_floor(Model& model, const Selection& selection);

/// Moves places and conveyors. The end of a conveyor follows the block that it touches, and a lone block whose one path
/// led to the nearest aisle is joined to the aisle that is nearest now.
void move_on_floor(Model& model, const Names& places, Position by);

/// Gives the line to a conveyor that has none, and returns its name: to `chosen`, else to the one that is linked
/// between the blocks `from` and `to`, else to a new one, which is linked between them. Each of the three may be empty.
std::string draw_conveyor(Model& model, std::vector<Position> line, const std::string& chosen, const std::string& from,
                          const std::string& to);

/// Moves all that is drawn along with a picture that has grown by this factor.
void scale_drawing(Floor& floor, double factor);

} // namespace takt
