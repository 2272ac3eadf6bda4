#include "ui/watching/export_csv.hpp"

#include "engine/io/run_files.hpp"
#include "ui/dialogs/decimal_choice.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/window/model_files.hpp"

#include <QAction>
#include <QFileDialog>

namespace takt::ui {

CsvExport::CsvExport(MainWindow& window) : Export(window) {
    QAction* action = window.add_action(MainWindow::Menu::file, "export_csv", "Export CSV…", Qt::CTRL | Qt::Key_E,
                                        [this] { ask(false, false); });
    action->setToolTip("Run all replications and write the report into a folder (Ctrl+E)");
    action->setIconText("Export CSV");
    window.add_button(MainWindow::Slot::exports, action);
    window.add_action(MainWindow::Menu::file, "export_csv_log", "Export CSV with the event log…", {},
                      [this] { ask(true, false); });
    window.add_action(MainWindow::Menu::file, "export_csv_entities", "Export CSV with every entity…", {},
                      [this] { ask(false, true); });
}

void CsvExport::ask(bool log, bool log_all) {
    if (!runnable_plan())
        return;
    const QString start = last_folder_.isEmpty() ? QFileInfo(window_.files().suggested_path()).path() : last_folder_;
    auto* dialog = new QFileDialog(&window_, "Export CSV files into a folder", start);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    const auto chosen = [=, this](const QString& folder) {
        if (may_replace(folder))
            export_to(last_folder_ = folder, log, log_all);
    };
    // Queued, so that the dialog has closed before another question is asked.
    connect(dialog, &QFileDialog::fileSelected, this, chosen, Qt::QueuedConnection);
    dialog->open();
}

bool CsvExport::may_replace(const QString& folder) {
    return !QFile::exists(folder + "/summary.csv") ||
           ui::ask(&window_, "Replace the earlier export?", folder + " already holds a summary.csv.",
                   {QMessageBox::Yes, QMessageBox::Cancel}) == QMessageBox::Yes;
}

void CsvExport::export_to(const QString& folder, bool log, bool log_all) {
    const Destination destination{
        .folder = folder.toStdString(), .decimal = export_decimal(), .log = log, .log_all = log_all};
    if (const SharedPlan plan = runnable_plan())
        start("Export CSV", [=](Crew& crew) { return outcome(run_into_files(crew, plan, destination), folder); });
}

} // namespace takt::ui
