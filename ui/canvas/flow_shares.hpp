#pragma once

#include "ui/canvas/overlay.hpp"

namespace takt::ui {

/// What passes along each wire and then each hop, as a share of the most. Empty without figures.
///
/// A run counts what enters and leaves each block, and not what takes each link. The flows are fitted to those counts
/// by scaling them in turn (Deming and Stephan, 1940), which is exact wherever the counts leave no choice.
std::vector<double> flow_shares(const Diagram& diagram, const Annotations& annotations);

} // namespace takt::ui
