#pragma once

#include "ui/watching/watched_run.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QStringListModel;

namespace takt::ui {

/// Adds, lists and removes breakpoints.
class BreakpointList : public QWidget {
public:
    explicit BreakpointList(WatchedRun& run);

private:
    void add();
    void refresh();
    void prompt();
    /// Why it cannot work in the present model, or nothing.
    QString problem_with(const WrittenBreakpoint& breakpoint) const;

    WatchedRun& run_;
    QComboBox* kind_;
    QLineEdit* text_;
    QStringListModel* suggestions_;
    QLabel* error_;
    QListWidget* list_;
};

} // namespace takt::ui
