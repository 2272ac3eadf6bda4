#include "ui/canvas/minimap.hpp"

#include "ui/canvas/canvas.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace takt::ui {

Minimap::Minimap(Canvas& canvas) : QWidget(&canvas), canvas_(canvas) {
    setObjectName("minimap");
    setAccessibleName("Minimap");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::PointingHandCursor);
    setFixedSize(132, 80);
    const auto redraw = [this] {
        cards_ = {};
        follow();
    };
    connect(&canvas, &Canvas::diagram_changed, this, redraw);
    connect(&Theme::instance(), &Theme::changed, this, redraw);
    connect(&canvas, &Canvas::view_changed, this, &Minimap::follow);
    hide();
}

void Minimap::set_wanted(bool wanted) {
    wanted_ = wanted;
    follow();
}

void Minimap::follow() {
    const QRectF bounds = canvas_.diagram().bounds();
    move(14, canvas_.height() - height() - 14);
    const QRectF seen = bounds & canvas_.visible_area();
    setVisible(wanted_ && canvas_.height() > 3 * height() &&
               seen.width() * seen.height() < 0.7 * bounds.width() * bounds.height());
    update();
}

QTransform Minimap::from_diagram() const {
    const QRectF bounds = canvas_.diagram().bounds();
    const double scale = std::min({(width() - 16) / bounds.width(), (height() - 16) / bounds.height(), 0.12});
    return QTransform()
        .translate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-bounds.center().x(), -bounds.center().y());
}

void Minimap::paintEvent(QPaintEvent*) {
    const QTransform transform = from_diagram();
    if (cards_.isNull()) {
        cards_ = QPixmap(size() * devicePixelRatio());
        cards_.setDevicePixelRatio(devicePixelRatio());
        cards_.fill(Qt::transparent);
        QPainter painter(&cards_);
        const QColor fill = color(Role::line);
        for (const Card& card : canvas_.diagram().cards()) {
            const QRectF small = transform.mapRect(card.rect);
            painter.fillRect(QRectF(small.topLeft(), small.size().expandedTo({1, 1})).toRect(), fill);
        }
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(color(Role::border));
    painter.setBrush(color(Role::surface));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setOpacity(0.6);
    painter.drawPixmap(0, 0, cards_);
    painter.setOpacity(1);
    painter.setPen(color(Role::accent));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(transform.mapRect(canvas_.visible_area()) & QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5),
                            3, 3);
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    canvas_.centre_on(from_diagram().inverted().map(event->position()));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (rect().contains(event->pos()))
        mousePressEvent(event);
}

} // namespace takt::ui
