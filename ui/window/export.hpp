#pragma once

#include "engine/study/replications.hpp"
#include "ui/document/job.hpp"
#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Writes files in the background. If that takes a while, it shows its progress and can be cancelled.
class Export : public QObject {
    Q_OBJECT

Q_SIGNALS:
    void exported();

protected:
    explicit Export(MainWindow& window);

    /// Null, with a word to the user, if the model cannot run.
    SharedPlan runnable_plan();
    /// `work` runs on another thread, and returns what to tell the user.
    void start(const QString& title, const std::function<QString(Crew&)>& work);
    /// The same for work whose last part, which it returns, needs the window's thread.
    void start_and_finish(const QString& title, const std::function<std::function<QString()>(Crew&)>& work);
    /// What to tell of an export of these replications.
    static QString outcome(const Summary& summary, const QString& path);

    MainWindow& window_;

private:
    Job job_;
};

} // namespace takt::ui
