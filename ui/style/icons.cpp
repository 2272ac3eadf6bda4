#include "ui/style/icons.hpp"

#include "engine/model/kinds.hpp"
#include "ui/style/text.hpp"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <functional>
#include <map>

namespace takt::ui {
namespace {

/// Paints afresh each time, so that the icon is sharp at any scale and follows the theme.
class PaintedIcon : public QIconEngine {
public:
    using Paint = std::function<void(QPainter&, const QRectF&)>;

    explicit PaintedIcon(Paint paint) : paint_(std::move(paint)) {}

    QIconEngine* clone() const override { return new PaintedIcon(paint_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State) override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(mode == QIcon::Disabled ? 0.4 : 1);
        paint_(*painter, area);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    Paint paint_;
};

} // namespace

void paint_icon(QPainter& painter, const QRectF& area, const QString& name, const QColor& color) {
    static std::map<std::pair<QString, QRgb>, QSvgRenderer> renderers;
    const auto [found, is_new] = renderers.try_emplace({name, color.rgb()});
    if (is_new) {
        QFile file(":/resources/icons/" + name + ".svg");
        file.open(QFile::ReadOnly);
        found->second.load(file.readAll().replace("currentColor", color.name().toLatin1()));
    }
    found->second.render(&painter, area);
}

void paint_kind_icon(QPainter& painter, const QRectF& area, BlockKind kind, const QString& chosen) {
    const double inset = area.width() * 0.15;
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash(kind_color(kind)));
    painter.drawRoundedRect(area, area.width() / 4, area.width() / 4);
    paint_icon(painter, area.adjusted(inset, inset, -inset, -inset), chosen.isEmpty() ? qt(describe(kind).key) : chosen,
               kind_color(kind));
}

QIcon icon(const QString& name, Role role) {
    return QIcon(
        new PaintedIcon([=](QPainter& painter, const QRectF& area) { paint_icon(painter, area, name, color(role)); }));
}

QIcon kind_icon(BlockKind kind) {
    return QIcon(new PaintedIcon([=](QPainter& painter, const QRectF& area) { paint_kind_icon(painter, area, kind); }));
}

} // namespace takt::ui
