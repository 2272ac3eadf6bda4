#pragma once

#include "tests/support/test.hpp"
#include "tests/ui/editing/models.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"
#include "ui/window/main_window.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QTableWidget>

namespace takt::test {

using namespace takt::ui;

/// Works a window as a user does. Points are in the diagram's coordinates.
struct Driver {
    explicit Driver(const Model& model = barbershop(),
                    std::unique_ptr<MainWindow> made = std::make_unique<MainWindow>())
        : window(std::move(made)), document(window->document()), canvas(window->canvas()), model(document.model()) {
        window->show();
        document.reset(model);
        activate();
    }

    void activate() const {
        window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(window.get()));
        canvas.setFocus();
    }

    const Card& card(const QString& name) const {
        return canvas.diagram().cards().at(canvas.diagram().card_named(name));
    }
    QPointF middle(const QString& name) const { return card(name).rect.center(); }
    QPointF on_link(int link) const { return canvas.diagram().wires().at(link).path.pointAtPercent(0.5); }
    QPoint pixel(QPointF point) const { return canvas.to_widget(point).toPoint(); }
    QString text(const char* block, const char* key) const { return qt(model.block(block)->fields[key].text); }

    void click(QPointF point, Qt::KeyboardModifiers keys = {}) const {
        canvas.setFocus();
        QTest::mouseClick(&canvas, Qt::LeftButton, keys, pixel(point));
    }

    void hold(QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton) const {
        const QPoint start = pixel(from), end = pixel(to);
        canvas.setFocus();
        QTest::mousePress(&canvas, button, {}, start);
        for (const QPoint step : {(start + end) / 2, end}) {
            QMouseEvent move(QEvent::MouseMove, step, canvas.mapToGlobal(step), Qt::NoButton, button, {});
            QApplication::sendEvent(&canvas, &move);
        }
    }

    void drag(QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton) const {
        const QPoint end = pixel(to);
        hold(from, to, button);
        QTest::mouseRelease(&canvas, button, {}, end);
    }

    /// A drag made with QTest never drops, so the events are sent one by one.
    void drop(QMimeData* dragged, QPointF point) const {
        const std::unique_ptr<QMimeData> data(dragged);
        QDragEnterEvent enter(pixel(point), Qt::CopyAction, data.get(), Qt::LeftButton, {});
        QDragMoveEvent move(pixel(point), Qt::CopyAction, data.get(), Qt::LeftButton, {});
        QDropEvent drop(pixel(point), Qt::CopyAction, data.get(), Qt::LeftButton, {});
        for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop})
            QApplication::sendEvent(&canvas, event);
    }

    /// To whatever has the keyboard.
    static QWidget* listener() {
        return QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::focusWidget();
    }

    static void press(Qt::Key key, Qt::KeyboardModifiers keys = {}) {
        QTest::keyClick(listener(), key, keys);
        QApplication::processEvents();
    }

    static void type(const QString& text) {
        for (const QChar letter : text)
            QTest::sendKeyEvent(QTest::Click, listener(), Qt::Key_unknown, QString(letter), {});
    }

    void trigger(const char* action) const { window->findChild<QAction*>(action)->trigger(); }

    /// Of the inspector's page.
    template <typename Widget = QLineEdit>
    Widget* part(const QString& name) const {
        QApplication::processEvents();
        return window->inspector().widget()->findChild<Widget*>(name);
    }

    void push(const QString& button) const { part<QAbstractButton>(button)->click(); }

    void choose(const char* key, const char* label) const {
        auto* box = part<QComboBox>(key);
        box->setCurrentText(label);
        Q_EMIT box->activated(box->currentIndex());
    }

    /// Without a key, of the page's first table.
    void set_cell(const QString& key, int row, int column, const char* text) const {
        part<TableEditor>(key)->findChild<QTableWidget*>()->item(row, column)->setText(text);
    }

    void fill(const char* key, const QString& text) const {
        window->inspector().focus({.field = key});
        part(key)->setFocus();
        part(key)->selectAll();
        press(Qt::Key_Backspace);
        type(text);
        if (QApplication::activePopupWidget())
            press(Qt::Key_Escape);
        press(Qt::Key_Return);
    }

    std::unique_ptr<MainWindow> window;
    Document& document;
    Canvas& canvas;
    const Model& model;
};

} // namespace takt::test
