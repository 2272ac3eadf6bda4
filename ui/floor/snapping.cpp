#include "ui/floor/snapping.hpp"

#include "engine/floor/geometry.hpp"

#include <cmath>

namespace takt::ui {

double grid_metres(double zoom) {
    for (const double step : {0.1, 0.5, 1.0, 5.0, 10.0})
        if (step * zoom >= 4)
            return step;
    return 100;
}

QPointF lined_up(QPointF point, const QPolygonF& guides, double zoom) {
    const double step = grid_metres(zoom);
    QPointF result(std::round(point.x() / step) * step, std::round(point.y() / step) * step);
    QPointF least = QPointF(pointer_reach, pointer_reach) / zoom;
    for (const QPointF guide : guides) {
        if (const double off = std::abs(guide.x() - point.x()); off < least.x()) {
            least.setX(off);
            result.setX(guide.x());
        }
        if (const double off = std::abs(guide.y() - point.y()); off < least.y()) {
            least.setY(off);
            result.setY(guide.y());
        }
    }
    return result;
}

Snap snap_to(const FloorScene& scene, QPointF point, const QPolygonF& drawn, double zoom) {
    const double reach = pointer_reach / zoom;
    if (const Site* site = scene.site_at(point, reach))
        return {site->at, true};
    QPolygonF guides;
    for (const Site& site : scene.sites())
        guides << site.at;
    QPointF at = lined_up(point, guides + drawn, zoom);
    // A line that is nearly straight is meant to be, whatever else lies near.
    if (!drawn.isEmpty() && std::abs(drawn.back().x() - point.x()) < reach)
        at.setX(drawn.back().x());
    if (!drawn.isEmpty() && std::abs(drawn.back().y() - point.y()) < reach)
        at.setY(drawn.back().y());
    const Aisle* aisle = scene.aisle_at(point, reach);
    if (!aisle)
        return {at};
    const QLineF line = scene.line_of(*aisle);
    return {as_point(nearest_on({as_position(line.p1()), as_position(line.p2())}, as_position(at))), true};
}

} // namespace takt::ui
