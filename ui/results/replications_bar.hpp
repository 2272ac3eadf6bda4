#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Says in the toolbar and the status bar what the results rest on, with their progress and More.
void add_replications_bar(MainWindow& window, LiveAnswers& live);

/// The least of 10, 20, 50, 100 and so on that is at least twice as many.
std::int64_t more_replications(std::int64_t count);

} // namespace takt::ui
