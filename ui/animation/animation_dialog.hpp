#pragma once

namespace takt::ui {

class MainWindow;

/// Adds to the File menu of a window that has its floor.
void install_animation(MainWindow& window);

} // namespace takt::ui
