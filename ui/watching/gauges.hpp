#pragma once

#include "engine/plan/compile.hpp"
#include "engine/state/views.hpp"

#include <QSize>

class QPainter;

namespace takt::ui {

/// What has no card stands in pills at the bottom right of the canvas: the types' colours, resources and variables.
void paint_gauges(QPainter& painter, QSize canvas, const Snapshot& snapshot, const Outline& outline);

} // namespace takt::ui
