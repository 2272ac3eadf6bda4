#pragma once

#include <QColor>
#include <QList>
#include <QPointF>

#include <functional>
#include <limits>
#include <optional>
#include <vector>

// What a Plot shows. All texts are plain.
namespace takt::ui {

struct PlotAxis {
    QString title;
    /// They stand at 0, 1, 2 and so on. On the vertical axis they are rows from the top, which scroll.
    QStringList categories;
    /// Without them, the axis fits the data.
    std::optional<double> min;
    std::optional<double> max;
    /// A vertical axis that fits the data ends here at the latest, as one of shares does at 100 %.
    double ceiling = std::numeric_limits<double>::infinity();
    /// The least that an axis which fits the data spans.
    double least_size = 0;
    std::function<QString(double)> format;
    /// The distance between labels, given the least that there is room for. By default 1, 2 or 5 times a power of ten.
    std::function<double(double)> step;
};

struct PlotSeries {
    /// A histogram's points are each bar's left edge and height; the last only closes the last bar.
    enum class Style { line, steps, points, histogram };

    /// Without one it is not in the legend.
    QString name;
    Style style = Style::line;
    QList<QPointF> points;
    /// Half-widths, for an error bar at each point.
    QList<double> errors;
    /// By default, the theme's for its place in the list.
    QColor color;
    bool dashed = false;
    /// Stands beside its name in the legend.
    QString value;
    /// The low and the high edge, at each point, of a band around the line.
    QList<std::pair<double, double>> band;
};

/// A horizontal bar in a row.
struct PlotBar {
    int row = 0;
    double from = 0;
    double to = 0;
    QColor color;
    /// A pattern tells states apart where colour cannot.
    Qt::BrushStyle pattern = Qt::SolidPattern;
    /// Written on the bar if it fits.
    QString label;
    /// The half-width of a whisker at `to`.
    double error = 0;
};

/// An entry of the legend that explains bars.
struct PlotKey {
    QString name;
    QColor color;
    Qt::BrushStyle pattern = Qt::SolidPattern;
};

struct PlotContent {
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotSeries> series;
    /// A dashed vertical line.
    std::optional<double> marker;
    QString marker_label;
    /// Shown instead of axes while there is nothing to plot.
    QString placeholder;

    std::vector<PlotBar> bars;
    std::vector<PlotKey> keys;
    /// The tooltip of a bar, by its place in `bars`.
    std::function<QString(std::size_t)> describe_bar;
    /// How far the user can zoom out and pan along x, if that is further than the axis shows at first.
    std::optional<std::pair<double, double>> reach;
    /// They fill the whole height of their rows, behind the bars.
    std::vector<PlotBar> shades;
    /// For each row, a few words that follow its bars.
    QStringList row_notes;
    /// A result to be read rather than explored: its rows are roomy, its legend is below it, and it does not zoom.
    bool presented = false;
};

/// A chart that names its figure and unit.
struct TitledChart {
    QString title;
    QString note;
    PlotContent content;
};

} // namespace takt::ui
