#pragma once

#include "engine/model/position.hpp"

#include <QPolygonF>

#include <vector>

namespace takt::ui {

inline QPointF as_point(Position at) {
    return {at.x, at.y};
}
inline Position as_position(QPointF at) {
    return {at.x(), at.y()};
}

/// A line with corners, along which something moves.
class Track {
public:
    struct Pose {
        QPointF at;
        /// Of length 1.
        QPointF heading{1, 0};
    };

    Track() = default;
    explicit Track(const QPolygonF& corners);

    const QPolygonF& corners() const { return corners_; }
    double length() const { return along_.empty() ? 0 : along_.back(); }
    /// At this share of its length.
    Pose at(double share) const;
    /// The corners that far.
    QPolygonF up_to(double share) const;
    double distance_to(QPointF point) const;

private:
    std::size_t leg_at(double metres) const;

    QPolygonF corners_;
    std::vector<double> along_;
};

} // namespace takt::ui
