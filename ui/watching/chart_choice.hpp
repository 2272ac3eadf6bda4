#pragma once

#include "ui/watching/watched_run.hpp"
#include "ui/window/main_window.hpp"

#include <QPushButton>

namespace takt::ui {

class Picker;

/// The button beside the tabs that puts levels on the run's chart and takes them off. The choice is part of the model.
class ChartChoice : public QPushButton {
public:
    ChartChoice(MainWindow& window, WatchedRun& run);

private:
    void offer();
    void ask_for_expression();
    void toggle_level(const std::string& level);
    /// The user's choice or, without one, the first of the queues that the chart shows by itself.
    std::vector<std::string> charted() const;

    MainWindow& window_;
    WatchedRun& run_;
    Picker* picker_;
};

} // namespace takt::ui
