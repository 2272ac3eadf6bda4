#include "ui/canvas/readouts.hpp"

#include <QPainter>

namespace takt::ui {

void paint_status(QPainter& painter, const QString& status, Role dot, int width) {
    const QFontMetricsF metrics(font(TextStyle::small));
    const QString text = metrics.elidedText(status, Qt::ElideRight, width - 72);
    const QRectF pill(14.5, 12.5, metrics.horizontalAdvance(text) + 42, 28);
    painter.setPen(color(Role::border));
    painter.setBrush(color(Role::surface));
    painter.drawRoundedRect(pill, 14, 14);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color(dot));
    painter.drawEllipse(QPointF(pill.left() + 16, pill.center().y()), 4, 4);
    painter.setFont(font(TextStyle::small));
    painter.setPen(color(Role::muted));
    painter.drawText(pill.adjusted(28, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, text);
}

void paint_share_bar(QPainter& painter, const QRectF& track, const std::vector<Annotation::Share>& shares) {
    if (!shares.empty())
        painter.fillRect(track, color(Role::border));
    QRectF rest = track;
    for (const auto& [share, fill] : shares) {
        if (share > 0) {
            const double width = std::min(rest.width(), share * track.width());
            painter.fillRect(QRectF(rest.topLeft(), QSizeF(width, rest.height())), color(fill));
            rest.setLeft(rest.left() + width);
        }
    }
}

} // namespace takt::ui
