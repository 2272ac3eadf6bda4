#include "ui/charts/scale.hpp"

#include <cmath>

namespace takt::ui {

namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

void include(Range& range, double value) {
    if (std::isfinite(value))
        range = {std::min(range.min, value), std::max(range.max, value)};
}

/// Gives an empty range a size, and lets the axis have the last word.
Range settled(Range range, const PlotAxis& axis) {
    if (!axis.categories.empty())
        return {-0.5, axis.categories.size() - 0.5};
    if (range.min > range.max)
        range = {};
    range.min = axis.min.value_or(range.min);
    range.max = axis.max.value_or(std::max(range.max, range.min + axis.least_size));
    if (range.size() > std::abs(range.min) * 1e-12)
        return range;
    const double room = range.min == 0 ? 1 : std::abs(range.min) / 10;
    return {axis.min.value_or(range.min - room), range.min + room};
}

double step_of(const PlotAxis& axis, Range range, int most) {
    const double least = range.size() / std::max(most, 1);
    if (!axis.categories.empty())
        return std::ceil(least);
    return axis.step ? axis.step(least) : round_step(least);
}

} // namespace

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least * (1 - 1e-9))
            return factor * power;
    return 10 * power;
}

Range x_range_of(const PlotContent& content) {
    Range range{endless, -endless};
    bool has_points = false;
    for (const PlotSeries& series : content.series) {
        has_points |= series.style == PlotSeries::Style::points || !series.errors.empty();
        for (const QPointF point : series.points)
            include(range, point.x());
    }
    for (const PlotBar& bar : content.bars) {
        include(range, bar.from);
        include(range, bar.to - bar.error);
        include(range, bar.to + bar.error);
        has_points |= content.presented;
    }
    const double margin = has_points && range.size() > 0 ? range.size() / 30 : 0;
    return settled({range.min - margin, range.max + margin}, content.x);
}

Range y_range_of(const PlotContent& content, int most_labels) {
    Range range{endless, -endless};
    for (const PlotSeries& series : content.series) {
        if (series.style == PlotSeries::Style::histogram || series.style == PlotSeries::Style::steps)
            include(range, 0);
        for (qsizetype n = 0; n < series.points.size(); ++n)
            for (const double error : {0.0, -series.errors.value(n), series.errors.value(n)})
                include(range, series.points[n].y() + error);
        for (const auto& [low, high] : series.band) {
            include(range, low);
            include(range, high);
        }
    }
    range = settled(range, content.y);
    if (!content.y.categories.empty())
        return range;
    const double step = step_of(content.y, range, most_labels);
    return {content.y.min.value_or(std::floor(range.min / step) * step),
            content.y.max.value_or(std::min(std::ceil(range.max / step) * step, content.y.ceiling))};
}

QString value_text(const PlotAxis& axis, double value) {
    if (!axis.categories.empty())
        return axis.categories.value(std::lround(value));
    value += 0.0; // No label reads -0.
    return axis.format ? axis.format(value) : QString::number(value, 'g', std::abs(value) < 1e4 ? 5 : 9);
}

std::vector<AxisLabel> labels_of(const PlotAxis& axis, Range range, int most) {
    const double step = step_of(axis, range, most);
    std::vector<AxisLabel> labels;
    const double first = std::ceil(range.min / step - 1e-9);
    for (int n = 0; n <= 2 * most + 2 && first + n <= range.max / step + 1e-9; ++n)
        labels.push_back({(first + n) * step, value_text(axis, (first + n) * step)});
    return labels;
}

QList<QPointF> outline_of(const PlotSeries& series, const Scale& scale) {
    QList<QPointF> corners;
    for (const QPointF point : series.points) {
        if (!std::isfinite(point.x()) || !std::isfinite(point.y()))
            continue;
        if (series.style == PlotSeries::Style::steps && !corners.empty())
            corners.emplace_back(point.x(), corners.back().y());
        corners.push_back(point);
    }
    if (series.style == PlotSeries::Style::points || corners.size() <= scale.area.width())
        return corners;

    const auto column = [&](QPointF point) {
        return std::floor(std::clamp(scale.x_at(point.x()), scale.area.left() - 1, scale.area.right() + 1));
    };
    QList<QPointF> thinned;
    for (auto first = corners.cbegin(); first != corners.cend();) {
        const auto end = std::find_if(first, corners.cend(), [&](QPointF p) { return column(p) != column(*first); });
        const auto [low, high] = std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        for (const auto kept : {first, std::min(low, high), std::max(low, high), end - 1})
            if (thinned.empty() || thinned.back() != *kept)
                thinned.push_back(*kept);
        first = end;
    }
    return thinned;
}

} // namespace takt::ui
