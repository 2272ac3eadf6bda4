#pragma once

#include "ui/watching/watched_run.hpp"
#include "ui/window/main_window.hpp"

class QLabel;
class QSlider;

namespace takt::ui {

/// The Run menu and its part of the toolbar: play, steps, speed and clock. It also reports how the run is going.
class Controls : public QObject {
public:
    Controls(WatchedRun& run, MainWindow& window);

private:
    void add_actions();
    void add_speed();
    void add_breakpoint_actions();
    void refresh();
    void choose_speed();
    void show_speed();
    QString status() const;
    void report(const RunFault& fault);

    WatchedRun& run_;
    MainWindow& window_;
    QAction* play_ = nullptr;
    QAction* step_ = nullptr;
    QAction* step_back_ = nullptr;
    QAction* to_end_ = nullptr;
    QAction* reset_ = nullptr;
    QSlider* speed_;
    QLabel* speed_label_;
    QLabel* clock_;
    /// Until the user moves the slider, the speed suits the model.
    bool speed_is_chosen_ = false;
};

} // namespace takt::ui
