#include "ui/floor/trail.hpp"

#include <QPainter>

#include <cmath>

namespace takt::ui {

std::optional<double> share_ridden(const Snapshot& snapshot, int block, std::int64_t entity) {
    for (const BeltView& belt : snapshot.belts)
        if (belt.block == block)
            for (const RiderView& rider : belt.riders)
                if (rider.token.id == entity)
                    return rider.position / belt.length;
    return std::nullopt;
}

std::vector<QPolygonF> trail_of(const Details& details, const Snapshot& snapshot, FloorStage& stage) {
    std::vector<QPolygonF> trail;
    const auto add = [&](const Journey& journey) {
        trail.push_back(stage.track_of(journey).up_to(share_done(journey, snapshot.now)));
    };
    if (details.interest.unit) {
        std::ranges::for_each(details.journeys, add);
        return trail;
    }
    // An entity that is handed on with no journey goes straight to the next place.
    std::optional<QPointF> last;
    for (const TraceEvent& event : details.history) {
        if (event.kind == TraceEvent::Kind::set_off) {
            add(event.journey);
            last.reset();
        } else if (event.kind == TraceEvent::Kind::entered || event.kind == TraceEvent::Kind::created) {
            QPolygonF line;
            if (const Belt* belt = stage.belt_of(event.block))
                line = belt->track.up_to(share_ridden(snapshot, event.block, event.entity).value_or(1));
            else if (const Site* site = stage.site_of(event.block))
                line << site->at;
            if (line.isEmpty())
                continue;
            if (last)
                line.prepend(*last);
            last = line.back();
            if (line.size() > 1)
                trail.push_back(line);
        }
    }
    return trail;
}

void paint_trail(QPainter& painter, const std::vector<QPolygonF>& trail, const QTransform& view) {
    painter.setRenderHint(QPainter::Antialiasing);
    QColor ink = color(Role::accent);
    for (std::size_t n = 0; n < trail.size(); ++n) {
        const auto age = static_cast<double>(trail.size() - 1 - n);
        // By the golden angle, no two lines near in time lie close together.
        const QPointF aside = QPointF(std::cos(2.4 * age), std::sin(2.4 * age)) * std::min(2 * std::sqrt(age), 7.0);
        ink.setAlphaF(static_cast<float>(0.25 + 0.7 / (1 + age / 6)));
        painter.setPen(QPen(ink, age == 0 ? 2 : 1, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(view.map(trail[n]).translated(aside));
    }
}

} // namespace takt::ui
