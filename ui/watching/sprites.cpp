#include "ui/watching/sprites.hpp"

#include "ui/style/theme.hpp"
#include "ui/watching/words.hpp"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace takt::ui {

namespace {

/// In a square of side 32. Each state has a shape of its own, for those who cannot tell the colours apart.
void draw_server(QPainter& painter, ServerView::State state) {
    using enum ServerView::State;
    const QRectF box(1.5, 1.5, 29, 29);
    const QColor shade = color(state_role(state));
    painter.setPen(QPen(shade, 1.5, state == halted || state == off_duty ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap,
                        Qt::RoundJoin));
    painter.setBrush(state == idle || state == off_duty ? color(Role::surface) : wash(shade));
    if (state == setup)
        painter.drawPolygon(QPolygonF({{9, 2}, {23, 2}, {31, 16}, {23, 30}, {9, 30}, {1, 16}}));
    else if (state == off_duty)
        painter.drawEllipse(box);
    else
        painter.drawRoundedRect(box, 7, 7);

    painter.setPen(QPen(shade, 2, Qt::SolidLine, Qt::RoundCap));
    if (state == down) {
        painter.drawLines({QLineF(11, 11, 21, 21), QLineF(11, 21, 21, 11)});
    } else if (state == planned) {
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(QPointF(16, 16), 8, 8);
        painter.drawPolyline(QPolygonF({{16, 11.5}, {16, 16}, {19, 18}}));
    } else if (state == loading || state == unloading) {
        // An arrowhead on the side by which the entity comes or goes.
        const double x = state == loading ? 1 : 25;
        painter.setPen(Qt::NoPen);
        painter.setBrush(shade);
        painter.drawPolygon(QPolygonF({{x, 8}, {x + 7, 15}, {x, 22}}));
    } else if (state == halted) {
        painter.drawLines({QLineF(14, 23, 14, 27), QLineF(18, 23, 18, 27)});
    } else if (state == blocked) {
        painter.fillRect(QRectF(26, 1, 6, 30), shade);
    } else if (state == off_duty) {
        QPainterPath moon;
        QPainterPath bite;
        moon.addEllipse(QPointF(16, 16), 6.5, 6.5);
        bite.addEllipse(QPointF(19.5, 13.5), 5.5, 5.5);
        painter.fillPath(moon - bite, shade);
    }
}

void draw_token(QPainter& painter, const Token& token, const QRectF& rect) {
    painter.setPen(Qt::NoPen);
    // A rim of the ground parts a token from a wire, and from a token that it passes.
    const double rim = rect.width() / 12;
    const double rounding = token.members > 0 ? 50 : 100;
    painter.setBrush(color(Role::surface));
    painter.drawRoundedRect(rect, rounding, rounding, Qt::RelativeSize);
    painter.setBrush(series_color(token.type));
    painter.drawRoundedRect(rect.adjusted(rim, rim, -rim, -rim), rounding, rounding, Qt::RelativeSize);
    if (token.members > 0 && rect.width() >= 12) {
        QFont digits = font(TextStyle::caption);
        digits.setPixelSize(static_cast<int>(rect.width() * (token.members > 99 ? 0.42 : 0.56)));
        painter.setFont(digits);
        painter.setPen(color(Role::on_accent));
        painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip,
                         token.members > 999 ? "1k+" : QString::number(token.members));
    }
}

} // namespace

void Sprites::begin(QPainter& painter) {
    constexpr std::size_t most_pictures = 4000;
    const double pixel_ratio = painter.device()->devicePixelRatioF();
    if (painter.worldTransform().m11() != transform_.m11() || pixel_ratio != pixel_ratio_ ||
        pictures_.size() > most_pictures)
        clear();
    painter_ = &painter;
    transform_ = painter.worldTransform();
    pixel_ratio_ = pixel_ratio;
    painter.save();
    // In the device's own pixels a picture is copied without being scaled.
    painter.setWorldTransform(QTransform::fromScale(1 / pixel_ratio, 1 / pixel_ratio));
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
}

void Sprites::end() {
    painter_->restore();
}

template <class Draw>
void Sprites::stamp(Shape shape, std::uint32_t variant, const QRectF& rect, Draw draw) {
    const double scale = transform_.m11() * pixel_ratio_;
    const auto key = static_cast<std::uint64_t>(shape) << 56 | static_cast<std::uint64_t>(rect.width() * 8) << 32;
    QPixmap& picture = pictures_[key | variant];
    if (picture.isNull()) {
        picture = QPixmap(std::ceil(rect.width() * scale), std::ceil(rect.height() * scale));
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        draw(painter, QRectF({}, rect.size()));
    }
    painter_->drawPixmap((transform_.map(rect.topLeft()) * pixel_ratio_).toPoint(), picture);
}

void Sprites::token(const Token& token, QPointF centre, double diameter) {
    const double side = token.members > 0 ? diameter * 1.3 : diameter;
    stamp(Shape::token, token.type << 10 | std::min(token.members, 1000),
          {centre - QPointF(side, side) / 2, QSizeF(side, side)},
          [&](QPainter& painter, const QRectF& rect) { draw_token(painter, token, rect); });
}

void Sprites::lane(const QRectF& rect) {
    stamp(Shape::lane, 0, rect, [](QPainter& painter, const QRectF& area) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color(Role::lane));
        painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    });
}

void Sprites::server(ServerView::State state, const QRectF& rect) {
    stamp(Shape::server, static_cast<std::uint32_t>(state), rect, [&](QPainter& painter, const QRectF& area) {
        painter.scale(area.width() / 32, area.height() / 32);
        draw_server(painter, state);
    });
}

void Sprites::shape(std::uint32_t variant, const QRectF& rect, const std::function<void(QPainter&)>& draw) {
    stamp(Shape::other, variant, rect, [&](QPainter& painter, const QRectF&) { draw(painter); });
}

void Sprites::fill(const QRectF& rect, const QColor& shade) {
    const QRectF mapped = transform_.mapRect(rect);
    painter_->fillRect(QRect((mapped.topLeft() * pixel_ratio_).toPoint(), (mapped.size() * pixel_ratio_).toSize()),
                       shade);
}

} // namespace takt::ui
