#pragma once

#include "engine/edit/selection.hpp"
#include "engine/model/model.hpp"

// Lining up and framing the selected blocks. None of it changes a result.

namespace takt {

enum class Line { row, column };

/// They move to the row of the leftmost, or the column of the topmost, and apart where they would cover each other.
void align(Model& model, const Selection& selection, Line line);
/// The outermost two stay, and the gaps between all become equal along that line.
void space_evenly(Model& model, const Selection& selection, Line line);
/// Returns the number of the frame's label. A block stands in one frame at most.
int add_frame(Model& model, const Selection& selection);

} // namespace takt
