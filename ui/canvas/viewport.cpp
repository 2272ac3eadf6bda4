#include "ui/canvas/viewport.hpp"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace takt::ui {
namespace {

/// The top leaves room for the status pill, and the foot for the gauges of a run.
constexpr QMarginsF view_margins(20, 54, 20, 38);

} // namespace

QRectF Viewport::room() const {
    return QRectF(rect()) - view_margins;
}

void Viewport::set_view(double zoom, QPointF origin) {
    zoom_ = zoom;
    // Whole pixels keep the edges of cards sharp.
    origin_ = {std::round(origin.x()), std::round(origin.y())};
    hold_still();
    Q_EMIT view_changed();
}

void Viewport::zoom_to(double zoom, QPointF anchor) {
    zoom = std::clamp(zoom, zooms_.least, zooms_.greatest);
    set_view(zoom, anchor - to_diagram(anchor) * zoom);
}

void Viewport::pan_by(QPointF pixels) {
    set_view(zoom_, origin_ + pixels);
}

void Viewport::centre_on(QPointF point) {
    set_view(zoom_, QRectF(rect()).center() - point * zoom_);
}

double Viewport::zoom_to_frame(const QRectF& area) const {
    return std::clamp(std::min(room().width() / area.width(), room().height() / area.height()), zooms_.least,
                      zooms_.actual);
}

void Viewport::frame(const QRectF& area) {
    if (area.isEmpty())
        return set_view(1, {40, 60});
    const double zoom = zoom_to_frame(area);
    set_view(zoom, room().center() - area.center() * zoom);
    framed_ = area;
}

void Viewport::bring_into_view(const QRectF& area) {
    const QRectF room = this->room();
    const QRectF shown = transform().mapRect(area);
    if (area.isEmpty() || QRectF(rect()).contains(shown))
        return;
    if (shown.width() > room.width() || shown.height() > room.height())
        return frame(area);
    pan_by({std::clamp(0.0, room.left() - shown.left(), room.right() - shown.right()),
            std::clamp(0.0, room.top() - shown.top(), room.bottom() - shown.bottom())});
}

void Viewport::resizeEvent(QResizeEvent*) {
    if (framed_.isEmpty())
        Q_EMIT view_changed();
    else
        frame(QRectF(framed_));
}

void Viewport::wheelEvent(QWheelEvent* event) {
    const QPointF turn = event->angleDelta();
    if (std::abs(turn.x()) > std::abs(turn.y()))
        pan_by({turn.x() / 2, 0});
    else
        zoom_to(zoom_ * std::pow(1.15, turn.y() / int{QWheelEvent::DefaultDeltasPerStep}), event->position());
}

} // namespace takt::ui
