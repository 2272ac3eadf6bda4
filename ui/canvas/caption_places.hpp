#pragma once

#include "ui/canvas/diagram.hpp"

namespace takt::ui {

/// Captions and badges grow as the view zooms out, up to this, and have room for that.
inline constexpr double most_pill_growth = 1.25;
inline constexpr double pill_height = 20;

/// Gives each caption that has no place yet one on or beside its wire, where it covers no card, badge, note or other
/// caption. It is shortened if need be, and left to the tooltip where there is no room at all.
void place_captions(std::vector<Wire>& wires, const Diagram& diagram);

} // namespace takt::ui
