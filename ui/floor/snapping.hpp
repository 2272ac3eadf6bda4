#pragma once

#include "ui/floor/scene.hpp"

namespace takt::ui {

/// How far the pointer may be from what it means, in pixels.
inline constexpr double pointer_reach = 7;

/// The finest grid that can be hit at this zoom, in metres.
double grid_metres(double zoom);
/// Level with one of the guides or in line with it, and else on the grid.
QPointF lined_up(QPointF point, const QPolygonF& guides, double zoom);

struct Snap {
    QPointF at;
    /// Whether it is on a place or a path.
    bool joins = false;
};
/// To the place that is there, else to a path, else lined up with the places and with the `drawn` corners.
Snap snap_to(const FloorScene& scene, QPointF point, const QPolygonF& drawn, double zoom);

} // namespace takt::ui
