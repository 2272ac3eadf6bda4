#pragma once

#include "ui/document/file_watcher.hpp"
#include "ui/window/main_window.hpp"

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
    FileWatcher watcher_;
};

} // namespace takt::ui
