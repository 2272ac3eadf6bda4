#pragma once

namespace takt::ui {

class MainWindow;

/// The name of the separator above which a menu takes new entries, if it has one.
inline constexpr const char* end_of_additions = "end of additions";

/// The commands of the workbench itself, in the menus, the toolbar and the canvas's context menu.
void fill_menus(MainWindow& window);

/// As the user last chose.
bool prefers_dark_theme();

} // namespace takt::ui
