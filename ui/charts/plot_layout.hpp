#pragma once

#include "ui/charts/scale.hpp"

#include <QSet>

class QPainter;

namespace takt::ui {

/// Everything in a plot but its lines and points: where it goes, and how it is painted.
class PlotLayout {
public:
    struct LegendEntry {
        PlotKey key;
        QString value;
        /// Whether it stands for a series, which can be hidden.
        bool toggles = false;
        QRectF rect;
    };

    /// The content and the names of the hidden series must outlive the layout.
    PlotLayout(const PlotContent& content, const QSet<QString>& hidden, QSizeF size, Range x, int first_row);

    const Scale& scale() const { return scale_; }
    bool is_empty() const { return empty_; }
    /// The rows that are scrolled out of sight.
    int spare_rows() const { return spare_rows_; }

    void paint_under(QPainter& painter) const;
    void paint_over(QPainter& painter) const;

    /// Null if there is none.
    const LegendEntry* legend_entry_at(QPointF point) const;
    std::optional<std::size_t> bar_at(QPointF point) const;
    /// The values under the pointer, as plain text.
    QString describe(QPointF point) const;

private:
    double place_legend(QSizeF size);
    double place_legend_below(double width);
    QRectF rect_of(const PlotBar& bar) const;
    void paint_axes(QPainter& painter) const;
    void paint_bars(QPainter& painter) const;
    void paint_row_marks(QPainter& painter) const;
    void paint_band(QPainter& painter, const PlotSeries& series) const;
    void paint_histogram(QPainter& painter, const PlotSeries& series) const;
    void paint_errors(QPainter& painter, const PlotSeries& series) const;
    void paint_marker(QPainter& painter) const;
    void paint_legend(QPainter& painter) const;

    const PlotContent& content_;
    const QSet<QString>& hidden_;
    QSizeF size_;
    bool empty_;
    int spare_rows_ = 0;
    Scale scale_;
    std::vector<AxisLabel> x_labels_;
    std::vector<AxisLabel> y_labels_;
    std::vector<LegendEntry> legend_;
};

} // namespace takt::ui
