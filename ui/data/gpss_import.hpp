#pragma once

#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Opens a GPSS program as a new model. If there is something to warn of or to ask, a dialog comes first.
void import_program(MainWindow& window, const std::filesystem::path& file);

} // namespace takt::ui
