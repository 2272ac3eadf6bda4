#pragma once

#include <QWidget>

namespace takt::ui {

class Canvas;

/// The whole diagram in small, with a frame round the part in view. A click or drag moves the view there.
class Minimap : public QWidget {
public:
    explicit Minimap(Canvas& canvas);

    void set_wanted(bool wanted);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// It covers part of the canvas, so it shows only while much of the diagram is out of view.
    void follow();
    QTransform from_diagram() const;

    Canvas& canvas_;
    bool wanted_ = true;
    QPixmap cards_;
};

} // namespace takt::ui
