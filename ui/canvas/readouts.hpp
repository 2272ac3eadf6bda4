#pragma once

#include "ui/canvas/overlay.hpp"

// What the diagram and the floor show alike.
namespace takt::ui {

/// The pill at the top left of a view that is so wide, with a dot in that colour.
void paint_status(QPainter& painter, const QString& status, Role dot, int width);

void paint_share_bar(QPainter& painter, const QRectF& track, const std::vector<Annotation::Share>& shares);

} // namespace takt::ui
