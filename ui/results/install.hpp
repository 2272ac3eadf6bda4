#pragma once

#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Adds the live answers on the blocks, the Results view and the Study menu's entries.
void install_results(MainWindow& window);

} // namespace takt::ui
