#pragma once

#include "engine/edit/layout.hpp"

namespace takt {

/// The room for the diagram in a window of 1366 × 768.
inline constexpr Size usual_view{840, 340};

/// Gives every block and note a new position on a grid of about the view's shape. Flow runs from left to right, folded
/// like the lines of a text. The longest way keeps its row, a branch stands beside its source, and the blocks of a
/// frame stay together.
void tidy(Model& model, Size view = usual_view);

} // namespace takt
