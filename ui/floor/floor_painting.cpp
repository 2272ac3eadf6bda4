#include "ui/floor/floor_painting.hpp"

#include "engine/edit/aisles.hpp"
#include "engine/model/kinds.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QPainter>
#include <QRegularExpression>

#include <algorithm>

namespace takt::ui {
namespace {

/// A station that is narrower, in pixels, has no name and no contents.
constexpr double least_labelled = 14;
/// A row of those who wait.
constexpr double queue_room = 16;

bool has_room_for_a_bar(const QRectF& inside) {
    return inside.width() >= 26 && inside.height() >= 26;
}

class FloorPainter {
public:
    FloorPainter(QPainter& painter, const FloorScene& scene, const FloorMarks& marks, const QTransform& view,
                 const QRectF& screen)
        : painter_(painter), scene_(scene), marks_(marks), view_(view), near_(screen.adjusted(-80, -80, 80, 80)) {}

    void paint() {
        painter_.setRenderHint(QPainter::Antialiasing);
        traffic();
        for (const Aisle& each : scene_.aisles())
            if (marks_.shows_paths || marks_.selection.paths.contains(each.number))
                aisle(each);
        for (const Belt& each : scene_.belts())
            belt(each);
        std::vector<const Site*> seen;
        for (const Site& site : scene_.sites())
            if (near_.intersects(view_.mapRect(site.box()).adjusted(-1, -1, 1, 1)))
                seen.push_back(&site);
        for (const Site* site : seen)
            site->has_area() ? area(*site) : point(*site);
        // What is written first has the first claim to the room.
        std::vector<QRectF> names;
        names.reserve(seen.size());
        for (const Site* site : seen)
            names.push_back(name(*site));
        for (const Belt& each : scene_.belts())
            belt_name(each);
        for (std::size_t n = 0; n < seen.size(); ++n)
            remarks(*seen[n], names[n]);
    }

private:
    const Annotation* annotation_of(const std::string& block) const {
        const auto found = marks_.annotations.find(qt(block));
        return found == marks_.annotations.end() ? nullptr : &*found;
    }

    QColor edge_of(const std::string& block, bool is_selected) const {
        const auto problem = marks_.block_problems.find(qt(block));
        if (is_selected || problem == marks_.block_problems.end())
            return color(is_selected ? Role::accent : Role::line);
        return color(problem->severity == Problem::Severity::error ? Role::danger : Role::warning);
    }

    void traffic() {
        std::vector<std::pair<std::int64_t, QLineF>> legs;
        for (const auto& [ends, journeys] : marks_.traffic) {
            if (ends.second >= std::ssize(scene_.sites()))
                continue;
            const Site &from = scene_.sites()[ends.first], &to = scene_.sites()[ends.second];
            legs.emplace_back(journeys, scene_.aisles().empty() ? QLineF(from.dock, to.dock) : QLineF(from.at, to.at));
        }
        // In opaque washes, the busiest on top, so that legs do not darken where they meet.
        std::ranges::stable_sort(legs, {}, [](const auto& leg) { return leg.first; });
        const double widest = std::clamp(1.5 * view_.m11(), 8.0, 26.0) / (scene_.aisles().empty() ? 2 : 1);
        for (const auto& [journeys, line] : legs) {
            const double share = static_cast<double>(journeys) / static_cast<double>(legs.back().first);
            painter_.setPen(QPen(wash(color(Role::warning), static_cast<float>(1.2 + 2.6 * share)),
                                 widest * (0.25 + 0.75 * share), Qt::SolidLine, Qt::RoundCap));
            painter_.drawLine(view_.map(line));
        }
    }

    void aisle(const Aisle& aisle) {
        const QLineF line = view_.map(scene_.line_of(aisle));
        if (!near_.intersects(QRectF(line.p1(), line.p2()).normalized().adjusted(-1, -1, 1, 1)))
            return;
        const bool is_selected = marks_.selection.paths.contains(aisle.number);
        QPen pen(color(is_selected ? Role::accent : Role::line), is_selected ? 2.4 : 1.2, Qt::SolidLine, Qt::FlatCap);
        // Dashes are slow on a line that is many screens long.
        if (!is_selected && line.length() < 5000)
            pen.setDashPattern({4, 3});
        painter_.setPen(pen);
        painter_.drawLine(line);
        if (!aisle.one_way || line.length() < 16)
            return;
        painter_.setPen(QPen(color(is_selected ? Role::accent : Role::muted), 1.6, Qt::SolidLine, Qt::RoundCap));
        const int count = std::clamp(static_cast<int>(line.length() / 70), 1, 40);
        for (int n = 0; n < count; ++n)
            chevron({line.pointAt((n + 0.5) / count), (line.p2() - line.p1()) / line.length()}, 4.5);
    }

    void chevron(const Track::Pose& pose, double size) {
        const QPointF ahead = pose.heading * size, aside(-ahead.y(), ahead.x());
        painter_.drawPolyline(QPolygonF{pose.at - ahead / 2 + aside, pose.at + ahead / 2, pose.at - ahead / 2 - aside});
    }

    void belt(const Belt& belt) {
        const Track track(view_.map(belt.track.corners()));
        const double width = drawn_belt_width(view_.m11());
        const bool is_selected = marks_.selection.blocks.contains(belt.block);
        painter_.setPen(QPen(edge_of(belt.block, is_selected), width + (is_selected ? 4 : 2), Qt::SolidLine,
                             Qt::FlatCap, Qt::RoundJoin));
        painter_.drawPolyline(track.corners());
        painter_.setPen(QPen(color(Role::lane), width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter_.drawPolyline(track.corners());
        for (qsizetype n = 1; n < track.corners().size(); ++n)
            taken_.push_back(QRectF(track.corners()[n - 1], track.corners()[n])
                                 .normalized()
                                 .adjusted(-width / 2, -width / 2, width / 2, width / 2));
        painter_.setPen(QPen(color(Role::line), 1.2, Qt::SolidLine, Qt::RoundCap));
        const int count = marks_.live ? 0 : std::clamp(static_cast<int>(track.length() / 44), 1, 200);
        for (int n = 0; n < count; ++n)
            chevron(track.at((n + 0.5) / count), width / 4);
    }

    void point(const Site& site) {
        const bool is_selected = marks_.selection.points.contains(site.place);
        const bool is_cut_off = !cutoff_text(site, marks_).isEmpty();
        const bool is_named = site.sort == Site::Sort::point && !is_unnamed_point(site.place);
        if (!is_selected && !is_cut_off && !marks_.shows_points && !is_named)
            return;
        painter_.setPen(QPen(color(is_selected  ? Role::accent
                                   : is_cut_off ? Role::danger
                                                : Role::line),
                             is_selected ? 2 : 1.2));
        painter_.setBrush(color(Role::surface));
        painter_.drawEllipse(view_.map(site.at), is_selected ? 4.5 : 3, is_selected ? 4.5 : 3);
    }

    void area(const Site& site) {
        const bool is_selected = site.is_in(marks_.selection);
        const bool is_zone = site.sort == Site::Sort::zone;
        painter_.setPen(
            QPen(edge_of(site.block, is_selected), is_selected ? 2 : 1.2, is_zone ? Qt::DashLine : Qt::SolidLine));
        painter_.setBrush(is_zone ? QBrush() : color(Role::surface));
        paint_outline(painter_, site, view_);
        const QRectF inside = view_.mapRect(site.inside());
        if (inside.width() < least_labelled)
            return;
        taken_.push_back(view_.mapRect(site.box()));
        if (is_zone)
            return;
        const QRectF room = station_room(site, view_);
        if (const double side = std::min({room.width(), room.height(), 24.0}); !marks_.live && side >= 10)
            paint_kind_icon(painter_, {room.center() - QPointF(side, side) / 2, QSizeF(side, side)}, site.kind,
                            qt(site.icon));
        if (const Annotation* figures = annotation_of(site.block); figures && has_room_for_a_bar(inside)) {
            painter_.setOpacity(marks_.stale ? 0.35 : 1);
            paint_share_bar(painter_, {room.left() + 2, room.bottom() + 2, room.width() - 4, 4}, figures->bar);
            painter_.setOpacity(1);
        }
    }

    /// Centred above or below `beside`, if that covers nothing. Returns where, or else a null rectangle.
    QRectF write(const QString& words, TextStyle style, Role ink, const QRectF& beside, bool above) {
        QFont letters = font(style);
        letters.setPixelSize(style == TextStyle::strong ? 12 : 11);
        const QString text = QFontMetricsF(letters).elidedText(words.left(200).simplified(), Qt::ElideRight, 220);
        QRectF rect(0, 0, QFontMetricsF(letters).horizontalAdvance(text) + 4, 15);
        rect.moveCenter({beside.center().x(), above ? beside.top() - 9 : beside.bottom() + 9});
        if (std::ranges::any_of(taken_, [&](const QRectF& other) { return other.intersects(rect); }))
            return {};
        taken_.push_back(rect);
        painter_.setFont(letters);
        painter_.setPen(color(ink));
        painter_.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, text);
        return rect.adjusted(0, 1, 0, -1);
    }

    /// Returns where it stands, if it has found room.
    QRectF name(const Site& site) {
        const QRectF box = view_.mapRect(site.box());
        const bool above = !site.is_served_from_above;
        if (site.sort == Site::Sort::belt_end ||
            (site.has_area() ? box.width() < least_labelled : is_unnamed_point(site.place)))
            return {};
        const auto stands_in_it = [&](const Site& other) {
            return other.sort == Site::Sort::station && other.box().contains(site.at);
        };
        if (site.sort == Site::Sort::zone && std::ranges::any_of(scene_.sites(), stands_in_it))
            return {};
        if (site.sort != Site::Sort::station)
            return write(qt(site.place), TextStyle::small, Role::muted,
                         site.has_area() ? box : box.adjusted(0, -3, 0, 3), above);
        const QRectF written = write(qt(site.block), TextStyle::strong, Role::text, box, above);
        return written.isNull() ? write(qt(site.block), TextStyle::strong, Role::text,
                                        box.adjusted(0, -queue_room, 0, queue_room), !above)
                                : written;
    }

    /// As many of the text's parts as find room. Their intervals are left to the tooltip.
    QRectF write_parts(QString words, const QRectF& beside, bool above) {
        static const QRegularExpression interval(R"( ± [\d.]+)");
        words.remove(interval);
        for (; !words.isEmpty(); words = words.contains(" · ") ? words.section(" · ", 0, -2) : QString())
            if (const QRectF written = write(words, TextStyle::small, Role::muted, beside, above); !written.isNull())
                return written;
        return {};
    }

    void belt_name(const Belt& belt) {
        const Annotation* figures = marks_.stale ? nullptr : annotation_of(belt.block);
        QStringList parts{qt(belt.block), belt.length, figures ? figures->footer.section(" · ", 0, 0) : QString()};
        parts.removeAll(QString());
        const QPolygonF corners = view_.map(belt.track.corners());
        QLineF widest;
        for (qsizetype n = 1; n < corners.size(); ++n)
            if (const QLineF leg(corners[n - 1], corners[n]); n == 1 || std::abs(leg.dx()) > std::abs(widest.dx()))
                widest = leg;
        const double half = drawn_belt_width(view_.m11()) / 2 + 1;
        const QRectF beside = QRectF(widest.p1(), widest.p2()).normalized().adjusted(0, -half, 0, half);
        if (write_parts(parts.join(" · "), beside, true).isNull())
            write_parts(parts.join(" · "), beside, false);
    }

    /// Its figures and its badge, outwards from its name.
    void remarks(const Site& site, const QRectF& name) {
        const QRectF box = view_.mapRect(site.box());
        const bool above = name.isNull() || name.top() < box.top();
        QRectF last = name.isNull() ? box : name;
        const Annotation* figures = site.sort == Site::Sort::station ? annotation_of(site.block) : nullptr;
        painter_.setOpacity(marks_.stale ? 0.35 : 1);
        if (figures && !name.isNull())
            last |= write_parts(figures->footer, last, above);
        QString badge = figures && !name.isNull() ? figures->badge : QString();
        QColor fill = color(figures && figures->is_mild ? Role::warning : Role::danger);
        if (const QString cutoff = cutoff_text(site, marks_);
            !cutoff.isEmpty() && (site.has_area() || !is_unnamed_point(site.place))) {
            badge = cutoff;
            fill = color(Role::danger);
            painter_.setOpacity(1);
        }
        if (!badge.isEmpty())
            taken_.push_back(paint_pill(painter_, {last.center().x(), above ? last.top() - 14 : last.bottom() + 14},
                                        badge, color(Role::on_accent), fill, fill));
        painter_.setOpacity(1);
    }

    QPainter& painter_;
    const FloorScene& scene_;
    const FloorMarks& marks_;
    const QTransform& view_;
    QRectF near_;
    /// What no text may cover.
    std::vector<QRectF> taken_;
};

} // namespace

void paint_floor(QPainter& painter, const FloorScene& scene, const FloorMarks& marks, const QTransform& view,
                 const QRectF& screen) {
    painter.save();
    FloorPainter(painter, scene, marks, view, screen).paint();
    painter.restore();
}

double drawn_belt_width(double pixels_a_metre) {
    return std::max(belt_width * pixels_a_metre, 5.0);
}

QRectF station_room(const Site& site, const QTransform& view) {
    const QRectF inside = view.mapRect(site.inside());
    return inside.adjusted(3, 3, -3, has_room_for_a_bar(inside) && has_servers(site.kind) ? -11 : -3);
}

void paint_outline(QPainter& painter, const Site& site, const QTransform& view) {
    const QRectF outline = QTransform::fromScale(view.m11(), view.m11()).mapRect(site.outline());
    const double radius = std::min(6.0, std::min(outline.width(), outline.height()) / 5);
    painter.save();
    painter.translate(view.map(site.at));
    painter.rotate(site.footprint.turn);
    painter.drawRoundedRect(outline, radius, radius);
    painter.restore();
}

QString cutoff_text(const Site& site, const FloorMarks& marks) {
    if (!site.cutoff)
        return {};
    // A block that only belts serve needs no path, an entrance no way in, and an exit no way out.
    const bool is_station = site.sort == Site::Sort::station;
    const bool may_be_meant = site.cutoff == Cutoff::no_path ||
                              (is_station && site.cutoff == Cutoff::no_way_in && !describe(site.kind).has_input) ||
                              (is_station && site.cutoff == Cutoff::no_way_out && !describe(site.kind).has_output);
    if (may_be_meant && !tells_of_no_way(marks.complaints, site.place))
        return {};
    constexpr std::array texts{"No way in", "No way out", "Cannot be reached", "No path leads here"};
    return texts[static_cast<std::size_t>(*site.cutoff)];
}

} // namespace takt::ui
