#include "ui/floor/floor_sheet.hpp"

#include "engine/io/overwriting.hpp"
#include "ui/dialogs/image_file.hpp"

#include <QPainter>

namespace takt::ui {

FloorSheet::FloorSheet(const Model& model, FloorMarks marks, QSizeF room)
    : scene_(model), backdrop_(model), picture_(backdrop_.area(model.floor)), marks_(std::move(marks)) {
    if (!is_drawn(model.floor))
        throw InputError("The model has no floor.");
    constexpr QMarginsF margins(16, 48, 16, 40);
    constexpr double largest_scale = 40;
    const QRectF whole = whole_floor(scene_, picture_);
    const QSizeF inner = room.shrunkBy(margins);
    const double scale = std::min({inner.width() / whole.width(), inner.height() / whole.height(), largest_scale});
    size_ = {room.width(), std::ceil(whole.height() * scale) + margins.top() + margins.bottom()};
    view_ = QTransform(scale, 0, 0, scale, room.width() / 2 - whole.center().x() * scale,
                       margins.top() - whole.top() * scale);
}

void FloorSheet::paint(QPainter& painter) const {
    const QRectF sheet({}, size_);
    paint_ground(painter, backdrop_, picture_, view_, sheet);
    paint_floor(painter, scene_, marks_, view_, sheet);
    paint_scale_bar(painter, marks_, view_.m11(), sheet);
}

void export_floor(const Model& model, const FloorMarks& marks, const QString& path) {
    // The picture of the hall may well have the name that is offered for this one.
    protect_data_files(path.toStdString(), model);
    const FloorSheet sheet(model, marks, {1400, 1400});
    write_image(path, sheet.size(), [&](QPainter& painter, double) { sheet.paint(painter); });
}

} // namespace takt::ui
