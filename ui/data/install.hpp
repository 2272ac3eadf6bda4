#pragma once

namespace takt::ui {

class MainWindow;

/// Lets the window replay, fit and import data files, and keeps track of those that its model names.
void install_data_tools(MainWindow& window);

} // namespace takt::ui
