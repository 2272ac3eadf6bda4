#pragma once

#include "ui/charts/plot_layout.hpp"

#include <QGraphicsView>

class QChart;
class QValueAxis;

namespace takt::ui {

/// A chart in the theme's colours. A click in its legend hides a series, the pointer shows values, the wheel zooms
/// along x, a drag pans, a double click shows all again, and its context menu exports it.
class Plot : public QGraphicsView {
    Q_OBJECT

public:
    explicit Plot(QWidget* parent = nullptr);
    ~Plot() override;

    /// The zoom and the hidden series stay as they are.
    void set(PlotContent content);
    const PlotContent& content() const { return content_; }
    const Scale& scale() const { return layout_->scale(); }
    bool is_empty() const { return layout_->is_empty(); }

    /// Empty while it shows all.
    const std::optional<Range>& zoom() const { return zoom_; }
    void zoom_to(std::optional<Range> zoom);

    /// At its present size, also while it is hidden.
    void paint(QPainter& painter);
    /// As `write_image` does.
    void export_image(const QString& path);
    /// Asks for the file's name, and tells the user if writing fails.
    void ask_to_export();

    QSize sizeHint() const override { return {480, 200}; }
    QSize minimumSizeHint() const override { return {200, 90}; }

Q_SIGNALS:
    void zoomed();
    /// By its place in the content's `bars`.
    void bar_clicked(std::size_t bar);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void arrange();
    void arrange_series();
    void zoom_by(double factor, double about);
    /// Keeps it within what there is to see.
    void move_to(Range range);

    /// As given, but with every series' colour filled in.
    PlotContent content_;
    std::vector<bool> has_own_color_;
    QSet<QString> hidden_;
    std::optional<Range> zoom_;
    std::optional<PlotLayout> layout_;
    QChart* chart_;
    QValueAxis* x_axis_;
    QValueAxis* y_axis_;
    QScrollBar* rows_;
    QPointF pressed_at_;
    Range pressed_range_;
    bool dragged_ = false;
};

} // namespace takt::ui
