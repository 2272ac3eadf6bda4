#pragma once

#include "tests/support/test.hpp"
#include "tests/ui/playback/models.hpp"
#include "ui/watching/install.hpp"
#include "ui/watching/run_overlay.hpp"
#include "ui/window/main_window.hpp"

#include <QAction>
#include <QTabWidget>

namespace takt::test {

/// A window that can watch runs and no more.
struct WatchedWindow : ui::MainWindow {
    WatchedWindow() {
        install_watching(*this);
        resize(1280, 720);
        show();
    }
    explicit WatchedWindow(Model model) : WatchedWindow() { document().reset(std::move(model)); }

    ui::WatchedRun& run() { return *findChild<ui::WatchedRun*>(); }
    ui::RunOverlay& overlay() { return *findChild<ui::RunOverlay*>(); }

    /// Waits until the run has done as it was told, is at rest and has been painted.
    void settle() {
        const auto at_rest = [&] { return run().is_current() && !run().is_moving() && !overlay().is_gliding(); };
        QVERIFY(QTest::qWaitFor(at_rest, 30'000));
        canvas().repaint();
    }
    void trigger(const QString& action) {
        findChild<QAction*>(action)->trigger();
        settle();
    }
    void go_to(double time) {
        run().seek(to_ticks(time));
        settle();
    }
    /// The widget of that name, with its tab brought to the front.
    template <class Widget>
    Widget& open_tab(const QString& name) {
        auto* widget = findChild<Widget*>(name);
        auto* tabs = findChild<QTabWidget*>();
        for (int tab = 0; tab < tabs->count(); ++tab)
            if (tabs->widget(tab)->isAncestorOf(widget))
                tabs->setCurrentIndex(tab);
        settle();
        return *widget;
    }
};

} // namespace takt::test
