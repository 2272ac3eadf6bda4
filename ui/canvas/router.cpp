#include "ui/canvas/router.hpp"

#include "engine/edit/layout.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

namespace takt::ui {
namespace {

/// Between wires that run side by side.
constexpr double track_pitch = 6;
constexpr int fault_of_card = 10;

QRectF strip_between(QPointF a, QPointF b, double margin) {
    return QRectF(a, b).normalized().adjusted(-margin, -margin, margin, margin);
}

QPainterPath rounded_path(const QPolygonF& points) {
    QPainterPath path(points[0]);
    for (qsizetype n = 1; n + 1 < points.size(); ++n) {
        const QLineF in(points[n], points[n - 1]);
        const QLineF out(points[n], points[n + 1]);
        // The last leg stays straight for the arrowhead.
        const double radius =
            std::min({14.0, in.length() * (n == 1 ? 0.7 : 0.5), out.length() * (n + 2 == points.size() ? 0.3 : 0.5)});
        if (radius > 0) {
            path.lineTo(in.pointAt(radius / in.length()));
            path.quadTo(points[n], out.pointAt(radius / out.length()));
        }
    }
    path.lineTo(points.back());
    return path;
}

} // namespace

bool Router::lead_directly(Wire& wire) const {
    const QPointF start = diagram_.cards()[wire.from].output();
    const QPointF end = diagram_.cards()[wire.to].input();
    if (end.x() < start.x() + grid_step)
        return false;
    const QPainterPath direct = curve_between(start, end);
    const bool is_level = start.y() == end.y();
    const auto is_crossed = [&](int card) {
        return card != wire.from && card != wire.to &&
               (is_level || direct.intersects(diagram_.cards()[card].rect.adjusted(0, -4, 0, 4)));
    };
    // No card fits between neighbours, and a curve over several rows would squeeze past those between.
    if (!is_level && std::abs(end.y() - start.y()) > 6 * (end.x() - start.x()))
        return false;
    if ((!is_level || end.x() - start.x() > chip_size.width) &&
        std::ranges::any_of(diagram_.cards_in(QRectF(start, end).normalized().adjusted(0, -1, 0, 1)), is_crossed))
        return false;
    wire.path = direct;
    wire.corners = is_level ? QPolygonF(QList{start, end}) : QPolygonF();
    return true;
}

int Router::faults_of(const QPolygonF& corners, Ends ends, const std::vector<int>& near) const {
    const auto is_stranger = [&](Ends other) { return other.from != ends.from && other.to != ends.to; };
    int faults = 0;
    for (qsizetype n = 0; n + 1 < corners.size(); ++n) {
        const QPointF a = corners[n], b = corners[n + 1];
        if (a == b)
            continue;
        const QRectF room = strip_between(a, b, 7);
        for (const int card : near) {
            const bool is_its_port = (n == 0 && card == ends.from) || (n + 2 == corners.size() && card == ends.to);
            faults += !is_its_port && room.intersects(diagram_.cards()[card].rect) ? fault_of_card : 0;
        }
        faults += (a.y() == b.y() ? level_ : upright_).any_in(strip_between(a, b, 2), is_stranger) ? 1 : 0;
    }
    return faults;
}

void Router::lead_round(Wire& wire) const {
    const Card& source = diagram_.cards()[wire.from];
    const QPointF start = source.output();
    const QPointF end = diagram_.cards()[wire.to].input();
    const std::vector<int> near =
        diagram_.cards_in(strip_between(start, end, 0).adjusted(-3 * clearance, -reach, 8 * clearance, reach));
    const auto faults = [&](double out, double y, double in) {
        return faults_of(QList{start, {out, start.y()}, {out, y}, {in, y}, {in, end.y()}, end}, {wire.from, wire.to},
                         near);
    };

    // It goes up or down beyond the widest card of its column.
    double beside = start.x();
    std::set<double> heights{start.y(), end.y()};
    for (const int number : near) {
        const QRectF& card = diagram_.cards()[number].rect;
        if (card.left() < start.x() && card.right() > beside && card.left() >= source.rect.left() - clearance)
            beside = card.right();
        heights.insert({card.top() - clearance, card.bottom() + clearance});
    }
    // The shortest first. Of equals, a way to a later band takes the upper, where it meets its like, and any other the
    // lower, as badges stand on the cards' tops.
    const double downwards = end.x() < start.x() && end.y() > start.y() ? 1 : -1;
    std::vector<std::tuple<double, double, double>> ranked;
    for (const double y : heights) {
        const bool is_level = y == end.y() || y == start.y();
        // Below a low card, it would graze a taller one in the same row.
        const bool grazes = !is_level && std::ranges::any_of(near, [&](int card) {
            const double gap = y - diagram_.cards()[card].rect.bottom();
            return gap >= 0 && gap < clearance;
        });
        ranked.emplace_back(std::abs(y - start.y()) + std::abs(y - end.y()) + (grazes ? 2 * clearance : 0),
                            is_level ? -INFINITY : downwards * y, y);
    }
    std::ranges::sort(ranked);
    auto channels = std::ranges::to<std::vector>(ranked | std::views::elements<2>);
    constexpr std::size_t most_channels = 24;
    channels.resize(std::min(channels.size(), most_channels));

    constexpr std::array outwards{0, 1, -1, 2, 3, 4, 5};
    constexpr std::array sideways{0, 1, -1, 2, -2};
    double out = beside + clearance - 2, in = end.x() - clearance - 2, y = channels.front();
    int least = faults(out, y, in);
    const auto consider = [&](double other_out, double other_y, double other_in) {
        if (const int found = least > 0 ? faults(other_out, other_y, other_in) : 0; found < least)
            std::tie(least, out, y, in) = std::tuple(found, other_out, other_y, other_in);
    };
    for (int round = 0; round < 2 && least > 0; ++round) {
        for (const int track : outwards)
            consider(beside + clearance - 2 + track * track_pitch, y, in);
        for (const int track : outwards)
            consider(out, y, end.x() - clearance - 2 - track * track_pitch);
        for (const double channel : channels)
            for (const int track : sideways)
                if (track == 0 || (channel != start.y() && channel != end.y()))
                    consider(out, channel + track * track_pitch, in);
    }
    wire.corners = QList{start, {out, start.y()}, {out, y}, {in, y}, {in, end.y()}, end};
    wire.path = rounded_path(wire.corners);
}

void Router::note(const Wire& wire) {
    for (qsizetype n = 0; n + 1 < wire.corners.size(); ++n)
        if (const QPointF a = wire.corners[n], b = wire.corners[n + 1]; a != b)
            (a.y() == b.y() ? level_ : upright_).add(strip_between(a, b, 2), {wire.from, wire.to});
}

} // namespace takt::ui
