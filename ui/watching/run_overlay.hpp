#pragma once

#include "ui/canvas/canvas.hpp"
#include "ui/watching/stage.hpp"
#include "ui/watching/watched_run.hpp"

#include <QElapsedTimer>
#include <QTimer>

namespace takt::ui {

/// All that a run shows on the canvas, as one overlay. A click on a token follows its entity.
class RunOverlay : public QObject, public Overlay {
    Q_OBJECT

public:
    RunOverlay(WatchedRun& run, Canvas& canvas);
    ~RunOverlay() override;

    void paint(QPainter& painter, const Diagram& diagram, const QRectF& visible, double zoom) override;
    bool click(QPointF point) override;
    QString tooltip(QPointF point) const override;

    /// As last painted.
    const Stage& stage() const { return stage_; }
    bool is_gliding() const { return !glides_.empty(); }

private:
    const Cast& cast();
    void show_copy_of(const WrittenBreakpoint& breakpoint);
    void take_frame();
    void animate();
    double hop_seconds() const;
    void paint_breakpoints(QPainter& painter, const Diagram& diagram) const;

    WatchedRun& run_;
    Canvas& canvas_;
    /// Worked out when it is first needed.
    std::optional<Cast> cast_;
    Stage stage_;
    Glides glides_;
    QElapsedTimer since_animated_;
    /// Lets the tokens arrive when frames have stopped coming.
    QTimer afterglide_;
};

} // namespace takt::ui
