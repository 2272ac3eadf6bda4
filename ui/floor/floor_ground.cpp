// What lies under the model on a floor, and its scale.
#include "ui/charts/scale.hpp"
#include "ui/floor/floor_painting.hpp"

#include <QPainter>

#include <cmath>

namespace takt::ui {

QRectF whole_floor(const FloorScene& scene, const QRectF& picture) {
    // Names stand outside the blocks.
    const double margin = std::max(scene.bounds().width(), scene.bounds().height()) / 25;
    if (picture.isEmpty())
        return scene.bounds().isEmpty() ? QRectF(0, 0, 60, 30)
                                        : scene.bounds().adjusted(-margin, -margin, margin, margin);
    return picture | scene.bounds();
}

void paint_ground(QPainter& painter, const Backdrop& backdrop, const QRectF& picture, const QTransform& view,
                  const QRectF& screen) {
    painter.save();
    painter.fillRect(screen, color(Role::canvas));
    if (!picture.isEmpty()) {
        painter.fillRect(view.mapRect(picture), color(Role::surface));
        painter.setOpacity(Theme::instance().is_dark() ? 0.4 : 0.85);
        backdrop.paint(painter, view.mapRect(picture));
    } else {
        const double step = round_step(36 / view.m11()) * view.m11();
        QColor ink = color(Role::border);
        ink.setAlpha(110);
        const QPointF first(std::fmod(view.dx(), step), std::fmod(view.dy(), step));
        for (int n = 0; first.x() + n * step < screen.right(); ++n)
            painter.fillRect(QRectF(std::round(first.x() + n * step), screen.top(), 1, screen.height()), ink);
        for (int n = 0; first.y() + n * step < screen.bottom(); ++n)
            painter.fillRect(QRectF(screen.left(), std::round(first.y() + n * step), screen.width(), 1), ink);
    }
    painter.restore();
}

void paint_scale_bar(QPainter& painter, const FloorMarks& marks, double pixels_a_metre, const QRectF& screen) {
    const double metres = round_step(50 / pixels_a_metre);
    const QPointF left(screen.left() + 16.5, screen.bottom() - 14.5);
    const QPointF right = left + QPointF(std::round(metres * pixels_a_metre), 0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(color(Role::muted));
    painter.setFont(font(TextStyle::small));
    painter.drawPolyline(QPolygonF{left - QPointF(0, 5), left, right, right - QPointF(0, 5)});
    painter.drawText(right + QPointF(7, 1), QString("%1 m").arg(metres));
    if (marks.traffic.empty() || marks.live)
        return;
    const auto busiest = std::ranges::max_element(marks.traffic, {}, &LegCounts::value_type::second);
    painter.drawText(screen.adjusted(0, 0, -16, -10), Qt::AlignRight | Qt::AlignBottom,
                     QString("Shaded by traffic: up to %1 journeys in a run").arg(busiest->second));
}

} // namespace takt::ui
