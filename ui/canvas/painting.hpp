#pragma once

#include "engine/model/problem.hpp"
#include "ui/canvas/overlay.hpp"
#include "ui/canvas/route_marks.hpp"

namespace takt::ui {

/// What is drawn on a diagram besides the model itself.
struct Marks {
    Selection selection;
    Annotations annotations;
    /// Figures of an earlier model are drawn faintly.
    bool stale = false;
    /// The gravest problem of each block or record by its name, and of each link by its index.
    QHash<QString, Problem> block_problems;
    QHash<int, Problem> link_problems;
    RouteMarks route;
    /// Whether an overlay fills the cards' bodies.
    bool live = false;
};

/// Paints what lies in `visible`, with less detail at a smaller `zoom`.
void paint_diagram(QPainter& painter, const Diagram& diagram, const Marks& marks, const QRectF& visible, double zoom);

/// A word or two in a rounded box. Returns the box.
QRectF paint_pill(QPainter& painter, QPointF centre, const QString& text, const QColor& ink, const QColor& fill,
                  const QColor& edge);

void paint_arrow(QPainter& painter, const QPainterPath& path, const QPen& pen);

} // namespace takt::ui
