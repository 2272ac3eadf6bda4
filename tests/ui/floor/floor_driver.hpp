#pragma once

#include "engine/io/model_file.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/application/application.hpp"
#include "ui/floor/floor_view.hpp"

namespace takt::test {

/// One part is made at 0. A truck comes 30 m from the corner to fetch it, and carries it 30 m east and 10 m south, at
/// 10 m a minute.
inline Model truck_model() {
    return parse_model(R"({"takt": 2, "run": {"end": 20},
        "resources": {"Truck": {"speed": 10, "home": "Corner"}},
        "floor": {"places": {"In": [0, 0], "Corner": [30, 0], "Out": [30, 10]},
                  "paths": [{"from": "In", "to": "Corner"}, {"from": "Corner", "to": "Out"}]},
        "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 1},
                   {"name": "Carry", "kind": "transport", "by": "Truck"}, {"name": "Out", "kind": "sink"}],
        "links": [{"from": "In", "to": "Carry"}, {"from": "Carry", "to": "Out"}]})");
}

/// Works the Floor view as a user does. Points are in metres.
struct FloorDriver : Driver {
    explicit FloorDriver(const Model& opened) : Driver(opened, make_window()) {
        trigger("floor view");
        view.repaint();
    }

    void click_at(QPointF point) const {
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.to_widget(point).toPoint());
        QApplication::processEvents();
    }

    void hold_at(QPointF from, QPointF to) const {
        const QPoint start = view.to_widget(from).toPoint(), end = view.to_widget(to).toPoint();
        QTest::mousePress(&view, Qt::LeftButton, {}, start);
        for (const QPoint step : {(start + end) / 2, end}) {
            QMouseEvent move(QEvent::MouseMove, step, view.mapToGlobal(step), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(&view, &move);
        }
    }

    void drag_to(QPointF from, QPointF to) const {
        hold_at(from, to);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, view.to_widget(to).toPoint());
    }

    void drop_at(QMimeData* dragged, QPointF point) const {
        const std::unique_ptr<QMimeData> data(dragged);
        QDragEnterEvent enter(view.to_widget(point).toPoint(), Qt::CopyAction, data.get(), Qt::LeftButton, {});
        QDropEvent drop(view.to_widget(point), Qt::CopyAction, data.get(), Qt::LeftButton, {});
        QApplication::sendEvent(&view, &enter);
        QApplication::sendEvent(&view, &drop);
        QApplication::processEvents();
    }

    void push_button(const QString& name) const { window->findChild<QAbstractButton*>(name)->click(); }

    void settle() const {
        QVERIFY(QTest::qWaitFor([&] { return run.is_current(); }, 30'000));
        view.repaint();
    }
    void go_to(double time) const {
        run.seek(to_ticks(time));
        settle();
    }

    FloorView& view = *window->findChild<FloorView*>();
    WatchedRun& run = *window->findChild<WatchedRun*>();
};

} // namespace takt::test
