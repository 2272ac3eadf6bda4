#pragma once

#include <QThreadPool>

#include <sys/resource.h>

namespace takt::ui {

/// Runs work in order, on one thread that gives way to the window's. So do any threads that the work starts.
class Background {
public:
    Background() { pool_.setMaxThreadCount(1); }

    void start(std::function<void()> work) {
        pool_.start([work = std::move(work)] {
            // On Linux this is the calling thread's alone. Qt's own priorities are ignored there.
            setpriority(PRIO_PROCESS, 0, 10);
            work();
        });
    }
    /// Drops the work that has not begun.
    void clear() { pool_.clear(); }
    void wait() { pool_.waitForDone(); }

private:
    QThreadPool pool_;
};

} // namespace takt::ui
