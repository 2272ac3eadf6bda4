#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/window/export.hpp"

namespace takt::ui {

/// Workbook…: the figures that the blocks show, and the table of every study that has results, as one .xlsx file.
class WorkbookExport : public Export {
    Q_OBJECT

public:
    WorkbookExport(MainWindow& window, LiveAnswers& live);

    void export_to(const QString& path);

private:
    void ask();

    LiveAnswers& live_;
};

} // namespace takt::ui
