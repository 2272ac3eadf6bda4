#include "ui/panels/plots.hpp"

#include "ui/style/theme.hpp"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace takt::ui {

Sparkline::Sparkline(int height) {
    setFixedHeight(height);
}

void Sparkline::set_curve(QPolygonF points, QString left, QString right, QString top) {
    points_ = std::move(points);
    left_ = std::move(left);
    right_ = std::move(right);
    top_ = std::move(top);
    update();
}

void Sparkline::paintEvent(QPaintEvent*) {
    if (points_.isEmpty())
        return;
    QPolygonF outline = points_;
    outline.prepend({points_.first().x(), 0});
    outline.append({points_.last().x(), 0});
    const QRectF data = outline.boundingRect();
    const QRectF plot = QRectF(rect()).adjusted(3, top_.isEmpty() ? 5 : 19, -3, left_.isEmpty() ? -2 : -18);
    if (!(data.width() > 0) || !std::isfinite(data.width() + data.height()))
        return;
    const double scale = data.height() > 0 ? plot.height() / data.height() : 0;
    for (QPointF& point : outline)
        point = {plot.left() + (point.x() - data.left()) / data.width() * plot.width(),
                 plot.bottom() - (point.y() - data.top()) * scale};

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(series_color(1), 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(wash(series_color(1)));
    painter.drawPolygon(outline);
    painter.setFont(ui::font(TextStyle::small));
    painter.setPen(color(Role::muted));
    painter.drawText(rect(), Qt::AlignBottom, left_);
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, right_);
    painter.drawText(rect(), Qt::AlignTop, top_);
}

QPolygonF density_curve(const std::vector<double>& draws, bool uniform) {
    constexpr int bins = 64;
    constexpr std::size_t most_spikes = 30;
    const double low = draws[draws.size() / 1000];
    const double span = draws[draws.size() - 1 - draws.size() / 200] - low;
    QPolygonF curve;
    if (!(span > 0) || !std::isfinite(span))
        return curve;

    std::map<double, int> values;
    for (auto draw = draws.begin(); draw != draws.end() && values.size() <= most_spikes; ++draw)
        ++values[*draw];
    if (values.size() <= most_spikes) {
        const double half = span / 100;
        for (const auto& [value, count] : values)
            curve << QPointF(value - half, 0) << QPointF(value - half, count) << QPointF(value + half, count)
                  << QPointF(value + half, 0);
        return curve;
    }

    std::vector<double> counts(bins);
    for (const double draw : draws)
        if (draw >= low && draw < low + span)
            ++counts[std::min(bins - 1, static_cast<int>((draw - low) / span * bins))];
    // A line fitted near each bin keeps both the sharp edge of an exponential and the soft one of a lognormal.
    curve << QPointF(low - span * 0.04, 0) << QPointF(low, 0);
    for (int bin = 0; bin < bins; ++bin) {
        double w = 0, wx = 0, wxx = 0, wy = 0, wxy = 0;
        for (int other = 0; other < bins; ++other) {
            const double x = other - bin;
            const double weight = std::exp(-x * x / 12);
            w += weight;
            wx += weight * x;
            wxx += weight * x * x;
            wy += weight * counts[other];
            wxy += weight * x * counts[other];
        }
        const double height = std::max(0.0, (wxx * wy - wx * wxy) / (w * wxx - wx * wx));
        curve << QPointF(low + span * bin / (bins - 1), uniform ? 1 : height);
    }
    return curve << QPointF(low + span, 0) << QPointF(low + span * 1.04, 0);
}

QString brief_number(double value) {
    return std::abs(value) >= 100 && std::abs(value) < 1e9 ? QString::number(value, 'f', 0)
                                                           : QString::number(value, 'g', 3);
}

} // namespace takt::ui
