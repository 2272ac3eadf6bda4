#pragma once

namespace takt::ui {

class MainWindow;

/// The entries of the Edit menu that make, open and unpack components, and that frame and line up blocks.
void add_component_actions(MainWindow& window);

} // namespace takt::ui
