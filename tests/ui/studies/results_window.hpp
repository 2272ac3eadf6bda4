#pragma once

#include "engine/io/files.hpp"
#include "tests/study/models.hpp"
#include "ui/answers/live_answers.hpp"
#include "ui/application/application.hpp"
#include "ui/report/table_view.hpp"
#include "ui/results/results_view.hpp"

#include <QAction>
#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QTemporaryDir>

namespace takt::test {

/// What the tests of the Results view share. Each makes its window in `init` and drops it in `cleanup`.
class ResultsWindow {
protected:
    void show_window() {
        window_ = ui::make_window();
        window_->resize(1280, 720);
        window_->show();
    }

    ui::ResultsView& view() { return *window_->findChild<ui::ResultsView*>(); }

    /// The one that is in view, of those with this name.
    template <class Widget>
    Widget& shown(const QString& name = {}) {
        for (Widget* widget : view().findChildren<Widget*>(name))
            if (widget->isVisible())
                return *widget;
        throw std::runtime_error("not in view: " + name.toStdString());
    }

    void trigger(const QString& action) { window_->findChild<QAction*>(action)->trigger(); }

    void open(const Model& model, const QString& action) {
        window_->document().reset(model);
        window_->document().check_now();
        trigger(action);
    }

    void turn_to(const QString& page) {
        auto& pages = shown<QListWidget>("result_pages");
        pages.setCurrentItem(pages.findItems(page, Qt::MatchExactly).at(0));
    }

    void set(const char* name, const char* value) {
        window_->document().edit("Set", [&](Model& model) { apply_setting(model, name, value); });
    }

    void press(const QString& name) { QTest::mouseClick(&shown<QPushButton>(name), Qt::LeftButton); }
    bool has_results() { return shown<QPushButton>("export_study").isEnabled(); }
    bool can_cancel() {
        return std::ranges::any_of(view().findChildren<QPushButton*>("cancel_study"), &QWidget::isVisible);
    }
    const Model& model() { return window_->document().model(); }
    ui::LiveAnswers& live() { return *window_->findChild<ui::LiveAnswers*>(); }
    bool is_answered() { return !live().is_stale() && !live().job().is_running(); }

    QString table_text(const QString& name) { return static_cast<ui::TableView&>(shown<QTableView>(name)).as_text(); }

    QString exported() {
        const QTemporaryDir folder;
        view().export_to(folder.filePath("a.csv"));
        return QString::fromStdString(read_file(folder.filePath("a.csv").toStdString(), 1 << 24));
    }

    /// Of three who come at once and take 4 each, the mean wait is 4 with one server, 4/3 with two and 0 with three.
    static Model three_at_once() {
        return with_settings(one_station("0", "4", "12"), {{"In.start", 0}, {"In.count", 3}});
    }

    std::unique_ptr<ui::MainWindow> window_;
};

} // namespace takt::test
