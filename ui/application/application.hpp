#pragma once

#include "ui/window/main_window.hpp"

namespace takt::ui {

/// The workbench with every feature attached.
std::unique_ptr<MainWindow> make_window();

/// The whole program `takt`. Returns its exit status.
int run_application(int argc, char** argv);

} // namespace takt::ui
