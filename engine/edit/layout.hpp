#pragma once

#include "engine/model/model.hpp"

#include <functional>
#include <set>

namespace takt {

struct Size {
    double width = 0;
    double height = 0;
};

/// Positions snap to multiples of this.
inline constexpr double grid_step = 10;

using Flows = std::set<std::pair<std::size_t, std::size_t>>;

/// The pairs of blocks, by their numbers, between which entities move by a link or along a route.
Flows flows_of(const Model& model);

/// The room that a block takes on the canvas.
Size card_size(BlockKind kind);

/// A block that holds nothing is drawn small, level with the ports of a card in its place.
bool is_chip(const Block& block);
inline constexpr Size chip_size{140, 40};

/// Gives the ports that have no position one beside the block that they are linked to.
void place_ports(Model& component);
/// Takes blocks out of their frames. A frame that is left empty goes.
void leave_frames(Model& model, const std::function<bool(const std::string&)>& leaves);
/// Gives a position to the blocks that have none, below the others.
void place_unplaced(Model& model);

/// The first position from `wanted` downwards at which a new block covers no other.
Position free_position(const Model& model, BlockKind kind, Position wanted);

/// Frees the place of this block: it moves below those that it covers from above, and all from the next row on move
/// down.
void make_room(Model& model, const Block& block);

} // namespace takt
