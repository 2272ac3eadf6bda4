#pragma once

#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Adds the live answers on the blocks, the Studies tab and the Study menu's entries.
void install_studies(MainWindow& window);

} // namespace takt::ui
