#pragma once

#include "engine/plan/compile.hpp"
#include "engine/state/views.hpp"

#include <QSize>

class QPainter;

namespace takt::ui {

/// What has no card stands in pills at the bottom right of the canvas: the types' colours, resources and variables.
/// Beyond one row they reach up to `top` at most. Of the copies of components, only that with `prefix` has its own
/// shown.
void paint_gauges(QPainter& painter, QSize canvas, double top, const Snapshot& snapshot, const Outline& outline,
                  const std::string& prefix);

} // namespace takt::ui
