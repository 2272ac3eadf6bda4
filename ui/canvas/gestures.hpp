#pragma once

#include "ui/canvas/diagram.hpp"

#include <memory>

class QPainter;

namespace takt::ui {

class Canvas;

/// One drag, from press to release. Points and painting are in the diagram's coordinates.
/// A gesture that is destroyed before `finish` has changed nothing in the model.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void move(QPointF point) = 0;
    /// `dragged` is false if the pointer hardly moved.
    virtual void finish(QPointF point, bool dragged) = 0;
    virtual void paint(QPainter& /*painter*/) const {}
};

/// Selects what a press at `point` hits, and returns the drag that starts there.
std::unique_ptr<Gesture> begin_gesture(Canvas& canvas, QPointF point, Qt::MouseButton button,
                                       Qt::KeyboardModifiers keys);

/// The card, note or wire at a point, in that order.
Selection thing_at(const Canvas& canvas, QPointF point);
/// The card whose output is at a point, or -1.
int output_at(const Canvas& canvas, QPointF point);
/// The wire on which a block of this kind would be inserted if it were dropped at a point, or -1.
int insertion_wire(const Canvas& canvas, BlockKind kind, QPointF point);
void paint_insertion(QPainter& painter, const Diagram& diagram, int wire);

} // namespace takt::ui
