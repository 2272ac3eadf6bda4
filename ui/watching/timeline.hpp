#pragma once

#include "ui/watching/watched_run.hpp"

#include <QWidget>

class QLabel;
class QSlider;

namespace takt::ui {

/// A slider over the whole run, which takes it to any time, earlier or later.
class Timeline : public QWidget {
public:
    explicit Timeline(WatchedRun& run);

private:
    void refresh();
    /// The run's end or, while that is not known, a time beyond the furthest that it has been to.
    Tick length() const;

    WatchedRun& run_;
    QLabel* start_;
    QSlider* slider_;
    QLabel* end_;
    /// It stays as it is during a drag.
    Tick length_ = 0;
    bool resume_ = false;
};

} // namespace takt::ui
