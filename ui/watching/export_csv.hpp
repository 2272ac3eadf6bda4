#pragma once

#include "ui/window/export.hpp"

namespace takt::ui {

/// Export CSV: runs the model's replications and writes the files of `takt-cli run --out` into a folder.
class CsvExport : public Export {
    Q_OBJECT

public:
    explicit CsvExport(MainWindow& window);

    /// With `log`, also the first replication's entities and events; with `log_all`, the entities of all.
    void export_to(const QString& folder, bool log, bool log_all = false);

private:
    void ask(bool log, bool log_all);
    bool may_replace(const QString& folder);

    QString last_folder_;
};

} // namespace takt::ui
