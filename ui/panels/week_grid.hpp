#pragma once

#include "engine/data/week.hpp"

#include <QWidget>

namespace takt::ui {

/// A column for each day, on which shifts are drawn and stretched. A drag within a shift cuts a break out of it.
class WeekGrid : public QWidget {
    Q_OBJECT

public:
    struct Shift {
        WeekSpan span;
        QString value;

        bool is_break() const { return value == "0"; }
    };

    WeekGrid();

    /// A later one lies over an earlier.
    void set_shifts(std::vector<Shift> shifts);
    /// The middle of a day's column, at so many seconds after its midnight.
    QPoint point_at(int day, int seconds) const;

Q_SIGNALS:
    /// `number` is one past the last for a new one.
    void drawn(int number, const takt::ui::WeekGrid::Shift& shift);
    void chosen(int number);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The part of a day's column in which one shift holds.
    struct Piece {
        int shift = 0;
        int day = 0;
        int from = 0;
        int to = 0;
    };
    struct Drag {
        enum class Grip { whole, start, end };

        int number = 0;
        Grip grip = Grip::whole;
        Shift shift;
        QPoint from;
        bool has_moved = false;
    };

    std::vector<Shift> shown_shifts() const;
    static std::vector<Piece> pieces_of(const std::vector<Shift>& shifts);
    QRectF rect_of(const Piece& piece) const;
    int day_at(QPoint point) const;
    /// -1 where there is none.
    int shift_at(QPoint point) const;
    Drag drag_from(QPoint point) const;
    void drag_to(QPoint point);
    QString caption(const std::vector<Shift>& shifts) const;

    std::vector<Shift> shifts_;
    std::optional<Drag> drag_;
};

} // namespace takt::ui
