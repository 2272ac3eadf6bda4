#pragma once

#include "ui/charts/plot_content.hpp"

#include <QRectF>

namespace takt::ui {

struct Range {
    double min = 0;
    double max = 1;

    double size() const { return max - min; }
    bool operator==(const Range&) const = default;
};

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least);

/// The ranges that show all of the content.
Range x_range_of(const PlotContent& content);
Range y_range_of(const PlotContent& content, int most_labels);

struct AxisLabel {
    double at = 0;
    QString text;
};

std::vector<AxisLabel> labels_of(const PlotAxis& axis, Range range, int most);
QString value_text(const PlotAxis& axis, double value);

/// Where values lie in a plot.
struct Scale {
    double x_at(double value) const { return area.left() + (value - x.min) / x.size() * area.width(); }
    double y_at(double value) const {
        const double down = (y_runs_down ? value - y.min : y.max - value) / y.size();
        return area.top() + down * area.height();
    }
    QPointF at(QPointF value) const { return {x_at(value.x()), y_at(value.y())}; }
    double x_value(double pixel) const { return x.min + (pixel - area.left()) / area.width() * x.size(); }

    QRectF area;
    Range x;
    Range y;
    bool y_runs_down = false;
};

/// The corners of the line that draws a series. Where several fall into one pixel column, only the first, the lowest,
/// the highest and the last stay, so that spikes survive.
QList<QPointF> outline_of(const PlotSeries& series, const Scale& scale);

} // namespace takt::ui
