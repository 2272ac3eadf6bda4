#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Report…: asks which studies to include and where to write, and works them out in the background.
class ReportExport : public QObject {
    Q_OBJECT

public:
    ReportExport(MainWindow& window, LiveAnswers& live);

    /// Tells the user if it fails.
    void export_to(const QString& path, const std::vector<Study>& studies);

Q_SIGNALS:
    void exported();

private:
    void ask();

    MainWindow& window_;
    LiveAnswers& live_;
    Job job_;
};

} // namespace takt::ui
