#pragma once

#include "ui/window/main_window.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

namespace takt::ui {

/// Follows the data files that the open model names: checks the model again when one changes, and asks for one that
/// is missing when a model is opened.
class FileTracker : public QObject {
public:
    explicit FileTracker(MainWindow& window);

private:
    void watch();
    void ask_for_missing();

    MainWindow& window_;
    QFileSystemWatcher watcher_;
    /// A spreadsheet saves in several steps, of which only the last matters.
    QTimer settling_;
};

} // namespace takt::ui
