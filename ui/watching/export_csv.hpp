#pragma once

#include "ui/document/job.hpp"
#include "ui/window/main_window.hpp"

namespace takt::ui {

/// Export CSV: runs the model's replications and writes the files of `takt-cli run --out` into a folder.
class CsvExport : public QObject {
    Q_OBJECT

public:
    explicit CsvExport(MainWindow& window);

    /// With `log`, also the first replication's entities and events.
    void export_to(const QString& folder, bool log);

Q_SIGNALS:
    void exported();

private:
    void ask(bool log);
    void confirm(const QString& folder, bool log);
    /// Null, with a word to the user, if the model cannot run.
    SharedPlan runnable_plan();

    MainWindow& window_;
    Job job_;
    QString last_folder_;
};

} // namespace takt::ui
