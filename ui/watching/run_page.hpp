#pragma once

#include "ui/watching/watched_run.hpp"

#include <QWidget>

namespace takt::ui {

/// A tab about one topic of the run. Only the topic of the tab that came into view last is worked out.
class RunPage : public QWidget {
public:
    RunPage(WatchedRun& run, Interest::Topic topic);

protected:
    /// `details` is null while there is no run.
    virtual void refresh(const Details* details) = 0;
    void refresh_if_shown();
    void showEvent(QShowEvent* event) override;

    WatchedRun& run_;

private:
    Interest::Topic topic_;
};

} // namespace takt::ui
