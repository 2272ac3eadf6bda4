#pragma once

#include "ui/charts/plot_content.hpp"
#include "ui/floor/traffic.hpp"
#include "ui/publishing/paper.hpp"

namespace takt::ui {

/// As high as its rows need, if it has any.
paper::Picture picture_of(const TitledChart& chart);

/// The whole diagram with its figures, and what its signs and colours mean.
paper::Picture diagram_picture(const Model& model, const Annotations& annotations);
paper::Picture floor_picture(const Model& model, const Annotations& annotations, const LegCounts& traffic);

} // namespace takt::ui
