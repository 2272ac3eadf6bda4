#include "engine/edit/structure.hpp"
#include "engine/model/kinds.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/application/application.hpp"
#include "ui/panels/start_screen.hpp"
#include "ui/window/model_files.hpp"

#include <QComboBox>
#include <QMessageBox>
#include <QRandomGenerator>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>
#include <QTemporaryDir>
#include <QTimer>

namespace takt::test {

/// A user who does anything at all. TAKT_RANDOM_ACTIONS sets how much, and TAKT_RANDOM_SEED what.
class RandomActionsTest : public QObject {
    Q_OBJECT

    QRandomGenerator random_{static_cast<quint32>(qEnvironmentVariableIntValue("TAKT_RANDOM_SEED"))};

    int below(qsizetype count) { return random_.bounded(static_cast<int>(count)); }
    template <typename List>
    auto any(const List& list) {
        return list[below(std::ssize(list))];
    }

    template <typename Widget>
    Widget* any_shown(const QWidget& parent) {
        QList<Widget*> found = parent.findChildren<Widget*>();
        found.removeIf([](const QWidget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return found.isEmpty() ? nullptr : any(found);
    }

    QString any_text() {
        return any(QStringList{"2", "3", "0", "-1", "1.5", "1e9", "5 ± 2", "90 s", "exponential(4)", "", "(", "Chairs",
                               "Chairs.length < 2", "<b>x</b>", "8:30"});
    }

    QPointF any_point(const Driver& user) {
        const Diagram& diagram = user.canvas.diagram();
        const int where = below(5);
        if (where < 3 && !diagram.cards().empty())
            return where == 0 ? any(diagram.cards()).output() : any(diagram.cards()).rect.center();
        if (where == 3 && !diagram.wires().empty())
            return user.on_link(below(std::ssize(diagram.wires())));
        return user.canvas.to_diagram(QPointF(below(user.canvas.width()), below(user.canvas.height())));
    }

    /// One gesture, or one use of a field, table or button of `panel`.
    void act(const Driver& user, const QWidget& panel) {
        switch (below(10)) {
        case 0: return user.drop(mime_data_for(any(kinds()).id), any_point(user));
        case 1: return user.click(any_point(user), below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
        case 2: {
            const QPointF from = any_point(user);
            return user.drag(from, any_point(user));
        }
        case 3:
            if (Driver::listener())
                Driver::press(any(std::array{Qt::Key_Tab, Qt::Key_Return, Qt::Key_Down, Qt::Key_Right, Qt::Key_Escape,
                                             Qt::Key_Delete}));
            return;
        case 4:
        case 5:
            if (auto* line = any_shown<QLineEdit>(panel)) {
                line->setFocus();
                line->selectAll();
                line->insert(any_text());
                QTest::keyClick(line, Qt::Key_Return);
                // A table's editor is closed by a posted call, which comes before any further input.
                QApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
            }
            return;
        case 6:
            if (auto* box = any_shown<QComboBox>(panel); box && box->count() > 0) {
                box->setCurrentIndex(below(box->count()));
                Q_EMIT box->activated(box->currentIndex());
            }
            return;
        case 7:
            if (auto* table = any_shown<QTableView>(panel);
                table && table->model()->rowCount() > 0 && table->model()->columnCount() > 0) {
                const int row = below(table->model()->rowCount());
                const QPersistentModelIndex cell = table->model()->index(row, below(table->model()->columnCount()));
                table->setCurrentIndex(cell);
                if (cell.flags().testFlag(Qt::ItemIsEditable))
                    table->model()->setData(cell, any_text());
            }
            return;
        default:
            if (auto* button = any_shown<QAbstractButton>(panel))
                button->click();
        }
    }

    static void settle(const Driver& user) {
        QApplication::processEvents();
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        if (user.window->isVisible() && !user.window->isActiveWindow())
            user.window->activateWindow();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression("does not belong to this view")); }

    void undoing_every_edit_gives_the_same_file_back() {
        const std::array commands{"delete",         "duplicate",      "cut",       "paste",
                                  "add note",       "tidy",           "undo",      "redo",
                                  "parameters",     "entity types",   "schedules", "resources",
                                  "make component", "open component", "unpack",    "add frame"};
        const Driver user;
        int steps = 0;
        for (const Model& example : examples()) {
            user.document.reset(example);
            const std::string first = model_text(user.document.whole());
            for (int n = 0; n < 40; ++n) {
                below(4) == 0 ? user.trigger(any(commands)) : act(user, user.window->inspector());
                settle(user);
                const Diagram fresh(user.model);
                QVERIFY(std::ranges::equal(fresh.wires(), user.canvas.diagram().wires(), {}, &Wire::path, &Wire::path));
            }
            user.canvas.setFocus();
            const std::string last = model_text(user.document.whole());
            const int done = user.document.history().index();
            user.document.history().setIndex(0);
            QCOMPARE(model_text(user.document.whole()), first);
            user.document.history().setIndex(done);
            QCOMPARE(model_text(user.document.whole()), last);
            steps += done;
        }
        QVERIFY2(steps > 50, "the actions must really edit");
    }

    void the_whole_window_survives_and_its_model_can_always_be_saved() {
        QTimer answerer;
        connect(&answerer, &QTimer::timeout, [] {
            auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            if (box && box->button(QMessageBox::Discard))
                box->button(QMessageBox::Discard)->click();
            else if (QWidget* dialog = QApplication::activeModalWidget())
                dialog->close();
        });
        answerer.start(1);

        const int wanted = qEnvironmentVariableIntValue("TAKT_RANDOM_ACTIONS");
        const std::array usual_commands{"undo",         "undo",      "undo",           "redo",          "play", "play",
                                        "step",         "step_back", "delete",         "duplicate",     "cut",  "paste",
                                        "entity types", "schedules", "make component", "open component"};
        const QTemporaryDir folder;
        std::optional<Driver> user;
        for (int n = 0; n < (wanted > 0 ? wanted : 500); ++n) {
            if (!user || !user->window->isVisible()) {
                user.emplace(any(examples()), make_window());
                // Live answers would take most of the time, so most windows go without.
                if (n > 0 && below(6) > 0)
                    user->trigger("live_answers");
            }
            const int what = below(100);
            if (what < 3) {
                QList<QAction*> actions = user->window->findChildren<QAction*>();
                actions.removeIf([](const QAction* action) { return action->objectName().isEmpty(); });
                any(actions)->trigger();
            } else if (what == 3) {
                QVERIFY(user->window->files().save_as(folder.filePath("model.takt")));
                QVERIFY(below(2) == 0 || user->window->open(folder.filePath("model.takt")));
            } else if (what < 30) {
                user->trigger(any(usual_commands));
            } else if (auto* slider = what < 38 ? any_shown<QSlider>(*user->window) : nullptr) {
                slider->setSliderPosition(slider->minimum() + below(slider->maximum() - slider->minimum() + 1));
            } else if (auto* tabs = what < 42 ? any_shown<QTabWidget>(*user->window) : nullptr) {
                tabs->setCurrentIndex(below(tabs->count()));
            } else {
                act(*user, below(3) == 0 ? static_cast<QWidget&>(*user->window) : user->window->inspector());
            }
            // A quick user acts again before the window has caught up.
            if (below(3) == 0 || QApplication::activePopupWidget() || QApplication::activeModalWidget())
                settle(*user);
            const std::string text = model_text(user->document.whole());
            QCOMPARE(model_text(parse_model(text)), text);
        }
    }
};

TAKT_TEST(RandomActionsTest)

} // namespace takt::test

#include "random_actions_test.moc"
