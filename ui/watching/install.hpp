#pragma once

namespace takt::ui {

class MainWindow;

/// Adds everything for watching a run: its controls, timeline, tokens, charts, report, events and export.
void install_watching(MainWindow& window);

} // namespace takt::ui
