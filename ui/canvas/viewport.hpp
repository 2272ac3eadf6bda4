#pragma once

#include <QWidget>

namespace takt::ui {

/// A widget that looks at part of an endless plane, and is zoomed with the wheel.
class Viewport : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    double zoom() const { return zoom_; }
    /// That which counts as 100 %.
    double actual_zoom() const { return zooms_.actual; }
    /// Shows all that there is.
    virtual void fit() = 0;
    /// Keeps the point under `anchor`, a position in the widget, where it is.
    void zoom_to(double zoom, QPointF anchor);
    void pan_by(QPointF pixels);
    void centre_on(QPointF point);
    /// Shows all of `area`, at no more than 100 %, and goes on doing so as the widget is resized.
    void frame(const QRectF& area);
    /// The part of the widget that what is framed may fill.
    QRectF room() const;
    double zoom_to_frame(const QRectF& area) const;
    /// Moves, and if need be zooms out, no further than it takes to show `area`.
    void bring_into_view(const QRectF& area);

    QPointF to_diagram(QPointF in_widget) const { return (in_widget - origin_) / zoom_; }
    QPointF to_widget(QPointF in_diagram) const { return in_diagram * zoom_ + origin_; }
    QRectF visible_area() const { return {to_diagram({0, 0}), QSizeF(size()) / zoom_}; }
    QTransform transform() const { return {zoom_, 0, 0, zoom_, origin_.x(), origin_.y()}; }

Q_SIGNALS:
    void view_changed();

protected:
    struct Zooms {
        double least = 0.01;
        double actual = 1;
        double greatest = 3;
    };

    void set_zooms(Zooms zooms) { zooms_ = zooms; }
    /// Stops following the size of the widget.
    void hold_still() { framed_ = {}; }
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void set_view(double zoom, QPointF origin);

    Zooms zooms_;
    double zoom_ = 1;
    /// Where the plane's origin is in the widget.
    QPointF origin_{40, 60};
    QRectF framed_;
};

} // namespace takt::ui
