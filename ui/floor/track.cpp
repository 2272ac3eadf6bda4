#include "ui/floor/track.hpp"

#include "engine/floor/geometry.hpp"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace takt::ui {

Track::Track(const QPolygonF& corners) {
    for (const QPointF corner : corners) {
        const double step = corners_.isEmpty() ? 0 : QLineF(corners_.back(), corner).length();
        if (corners_.isEmpty() || step > 1e-6) {
            along_.push_back(length() + step);
            corners_ << corner;
        }
    }
}

/// The number of the corner at which it ends.
std::size_t Track::leg_at(double metres) const {
    return std::lower_bound(along_.begin() + 1, along_.end() - 1, metres) - along_.begin();
}

Track::Pose Track::at(double share) const {
    if (corners_.size() < 2)
        return {corners_.value(0)};
    const double metres = std::clamp(share, 0.0, 1.0) * length();
    const std::size_t end = leg_at(metres);
    const QPointF* corner = corners_.constData() + end;
    const QPointF heading = (corner[0] - corner[-1]) / (along_[end] - along_[end - 1]);
    return {corner[0] - heading * (along_[end] - metres), heading};
}

QPolygonF Track::up_to(double share) const {
    if (corners_.size() < 2)
        return corners_;
    return corners_.first(static_cast<qsizetype>(leg_at(share * length()))) << at(share).at;
}

double Track::distance_to(QPointF point) const {
    double least = INFINITY;
    for (qsizetype n = 1; n < corners_.size(); ++n)
        least = std::min(
            least, distance_to_segment({as_position(corners_[n - 1]), as_position(corners_[n])}, as_position(point)));
    return least;
}

} // namespace takt::ui
