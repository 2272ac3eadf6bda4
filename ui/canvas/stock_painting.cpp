#include "ui/canvas/stock_painting.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QPainter>

namespace takt::ui {
namespace {

constexpr std::size_t most_type_gauges = 14;

/// An upright one fills from the bottom. What is on order is pale, and a line marks the reorder point.
void paint_tank(QPainter& painter, const QRectF& tank, const StockView& view, const QColor& ink, bool is_upright) {
    const auto up_to = [&](double amount) {
        const double share = view.full > 0 ? std::clamp(amount / view.full, 0.0, 1.0) : 0;
        return is_upright ? tank.adjusted(0, (1 - share) * tank.height(), 0, 0)
                          : tank.adjusted(0, 0, (share - 1) * tank.width(), 0);
    };
    QPainterPath shape;
    shape.addRoundedRect(tank, 4, 4);
    const auto fill = [&](const QRectF& part, const QColor& shade) {
        QPainterPath cut;
        cut.addRect(part);
        painter.fillPath(shape & cut, shade);
    };
    painter.fillPath(shape, color(Role::lane));
    fill(up_to(view.level + view.on_order - view.backlog), wash(ink, 2));
    fill(up_to(view.level), ink);
    painter.strokePath(shape, QPen(color(view.backlog > 0 ? Role::danger : Role::border), view.backlog > 0 ? 1.5 : 1));
    if (view.reorder_at.value_or(0) <= 0 || is_upright)
        return;
    const double x = up_to(*view.reorder_at).right();
    painter.setPen(QPen(color(Role::text), 1.2));
    painter.drawLine(QLineF(x, tank.top() - 3, x, tank.bottom() + 3));
}

/// Where a tie meets a card, and the direction in which it leaves that: down with a `way` of 1, up with -1.
QLineF upright_end(const QRectF& own, const QRectF& other, double way) {
    const double reach = own.width() / 3;
    const QPointF at(own.center().x() + std::clamp((other.center().x() - own.center().x()) / 6, -reach, reach),
                     way > 0 ? own.bottom() : own.top());
    return {at, at + QPointF(0, way)};
}

/// The same at the side that faces the other card, below the ports.
QLineF side_end(const QRectF& own, const QRectF& other) {
    const double way = other.center().x() > own.center().x() ? 1 : -1;
    const QPointF at(way > 0 ? own.right() : own.left(), own.center().y() + std::min(25.0, own.height() / 4));
    return {at, at + QPointF(way, 0)};
}

struct TieShape {
    QLineF start;
    QLineF end;
    /// How far it keeps those directions.
    double pull;
};

/// Between cards of one row that are not neighbours, it arches over the row, or under it.
TieShape shape_of_tie(const QRectF& from, const QRectF& to, bool goes_under) {
    if (const double gap = std::max(to.top() - from.bottom(), from.top() - to.bottom()); gap > 20) {
        const double way = to.top() > from.top() ? 1 : -1;
        return {upright_end(from, to, way), upright_end(to, from, -way), 0.6 * gap};
    }
    if (const double gap = std::max(to.left() - from.right(), from.left() - to.right()); gap < 150)
        return {side_end(from, to), side_end(to, from), 0.6 * std::abs(gap)};
    const double way = goes_under ? 1 : -1;
    return {upright_end(from, to, way), upright_end(to, from, way), 80};
}

QRectF gauge_room(const Card& card) {
    constexpr double number_room = 46;
    return card.body().adjusted(0, 0, -number_room, 0);
}

QRectF lying_tank(const Card& card) {
    return {gauge_room(card).left(), card.input().y() - 11, gauge_room(card).width(), 22};
}

QString short_amount(double amount) {
    return amount < 1e4   ? qt(with_digits(std::round(amount * 100) / 100, 2))
           : amount < 1e6 ? qt(with_digits(amount / 1e3, 2)) + 'k'
                          : qt(with_digits(amount / 1e6, 2)) + 'M';
}

void write_amount(QPainter& painter, const Card& card, const QString& text, Role ink) {
    painter.setFont(font(text.size() < 4 ? TextStyle::title : TextStyle::strong));
    painter.setPen(color(ink));
    painter.drawText(lying_tank(card).united(card.body()), Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, text);
}

} // namespace

void paint_stock_gauge(QPainter& painter, const Card& card, std::span<const StockView> views) {
    if (views.empty())
        return;
    const StockView& all = views.front();
    const std::span types = views.subspan(1);
    const QRectF room = gauge_room(card);
    if (types.size() < 2 || types.size() > most_type_gauges) {
        paint_tank(painter, lying_tank(card), all, kind_color(card.kind), false);
    } else {
        const double pitch = std::min(22.0, (room.width() + 3) / static_cast<double>(types.size()));
        for (QRectF tank(room.topLeft(), QSizeF(pitch - 3, room.height())); const StockView& one : types) {
            paint_tank(painter, tank, one, series_color(one.type), true);
            tank.translate(pitch, 0);
        }
    }
    if (all.level == 0 && all.backlog > 0)
        write_amount(painter, card, "−" + short_amount(all.backlog), Role::danger);
    else
        write_amount(painter, card, short_amount(all.level), Role::text);
}

void paint_mean_gauge(QPainter& painter, const Card& card, const std::optional<StockView>& mean) {
    paint_tank(painter, lying_tank(card), mean.value_or(StockView()), kind_color(card.kind), false);
    if (mean)
        write_amount(painter, card, short_amount(mean->level), Role::muted);
}

void paint_stock_ties(QPainter& painter, const Diagram& diagram, const QRectF& visible, double zoom) {
    const QColor ink = kind_color(BlockKind::stock);
    for (const auto& [block, stock, role] : diagram.ties()) {
        const bool leads_in = role == StockTie::Role::puts;
        const QRectF& from = diagram.cards()[leads_in ? block : stock].rect;
        const QRectF& to = diagram.cards()[leads_in ? stock : block].rect;
        if (!(from | to).adjusted(0, -80, 0, 80).intersects(visible))
            continue;
        const bool orders = role == StockTie::Role::replenishes;
        const auto [start, end, pull] = shape_of_tie(from, to, orders);
        constexpr double head = 8;
        QPainterPath path(start.p1());
        path.cubicTo(start.pointAt(pull), end.pointAt(pull + head), end.pointAt(head));
        const QColor shade = orders ? color(Role::line) : ink;
        QPen pen(shade, std::max(orders ? 1.3 : 2.2, 1.1 / zoom), Qt::SolidLine, Qt::RoundCap);
        pen.setDashPattern(orders ? QList<qreal>{4, 4} : QList<qreal>{0.1, 2.4});
        painter.strokePath(path, pen);
        const QPointF across(4.5 * end.dy(), 4.5 * end.dx());
        const QPointF tip[] = {end.p1(), end.pointAt(head) + across, end.pointAt(head) - across};
        painter.setPen(Qt::NoPen);
        painter.setBrush(shade);
        painter.drawConvexPolygon(tip, 3);
    }
}

} // namespace takt::ui
