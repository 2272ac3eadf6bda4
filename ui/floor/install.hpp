#pragma once

namespace takt::ui {

class MainWindow;

/// Adds the Floor view to a window that can watch runs and has live answers.
void install_floor(MainWindow& window);

} // namespace takt::ui
