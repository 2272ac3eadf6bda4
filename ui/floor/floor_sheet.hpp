#pragma once

#include "ui/floor/floor_painting.hpp"

namespace takt::ui {

/// A whole floor on a sheet of its own, as for an image, a report or an animation.
class FloorSheet {
public:
    /// As large as fits in `room`.
    FloorSheet(const Model& model, FloorMarks marks, QSizeF room);

    QSizeF size() const { return size_; }
    const FloorScene& scene() const { return scene_; }
    /// From metres to the sheet's pixels.
    const QTransform& view() const { return view_; }
    void paint(QPainter& painter) const;

private:
    FloorScene scene_;
    Backdrop backdrop_;
    QRectF picture_;
    FloorMarks marks_;
    QSizeF size_;
    QTransform view_;
};

/// Writes SVG or PNG, by the path's ending. Throws InputError for another ending or if there is no floor, and
/// OutputError.
void export_floor(const Model& model, const FloorMarks& marks, const QString& path);

} // namespace takt::ui
