#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/window/export.hpp"

namespace takt::ui {

/// Report…: asks which studies to include and where to write, and works them out in the background.
class ReportExport : public Export {
    Q_OBJECT

public:
    ReportExport(MainWindow& window, LiveAnswers& live);

    /// Tells the user if it fails.
    void export_to(const QString& path, const std::vector<Study>& studies);

private:
    void ask();

    LiveAnswers& live_;
};

} // namespace takt::ui
