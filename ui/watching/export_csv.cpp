#include "ui/watching/export_csv.hpp"

#include "engine/io/run_files.hpp"
#include "engine/study/wording.hpp"
#include "ui/dialogs/decimal_choice.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"

#include <QAction>
#include <QFileDialog>
#include <QProgressDialog>

namespace takt::ui {

CsvExport::CsvExport(MainWindow& window) : QObject(&window), window_(window) {
    QAction* action = window.add_action(MainWindow::Menu::file, "export_csv", "Export CSV…", Qt::CTRL | Qt::Key_E,
                                        [this] { ask(false); });
    action->setToolTip("Run all replications and write the report into a folder (Ctrl+E)");
    action->setIconText("Export CSV");
    window.add_button(MainWindow::Slot::exports, action);
    window.add_action(MainWindow::Menu::file, "export_csv_log", "Export CSV with the event log…", {},
                      [this] { ask(true); });
    connect(&job_, &Job::failed, this,
            [this](const QString& message) { window_.show_error("Nothing was exported", message); });
}

SharedPlan CsvExport::runnable_plan() {
    SharedPlan plan = window_.document().check_now().plan;
    if (!plan) {
        window_.show_problems();
        window_.show_message("The model cannot run until its errors are fixed.");
    }
    return plan;
}

void CsvExport::ask(bool log) {
    if (!runnable_plan())
        return;
    const QString start = last_folder_.isEmpty() ? QFileInfo(window_.files().suggested_path()).path() : last_folder_;
    auto* dialog = new QFileDialog(&window_, "Export CSV files into a folder", start);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    // Queued, so that the dialog has closed before another question is asked.
    connect(
        dialog, &QFileDialog::fileSelected, this, [this, log](const QString& folder) { confirm(folder, log); },
        Qt::QueuedConnection);
    dialog->open();
}

void CsvExport::confirm(const QString& folder, bool log) {
    if (QFile::exists(folder + "/summary.csv") &&
        ui::ask(&window_, "Replace the earlier export?", folder + " already holds a summary.csv.",
                {QMessageBox::Yes, QMessageBox::Cancel}) != QMessageBox::Yes)
        return;
    export_to(last_folder_ = folder, log);
}

void CsvExport::export_to(const QString& folder, bool log) {
    const SharedPlan plan = runnable_plan();
    if (!plan)
        return;
    const Destination destination{.folder = folder.toStdString(), .decimal = export_decimal(), .log = log};
    job_.start([this, plan, folder, destination](Crew& crew, const Job::Deliver& deliver) {
        const Summary summary = run_into_files(crew, plan, destination, outline(*plan).model.run.replications);
        const QString message = summary.replications == 0
                                    ? "The export was cancelled."
                                    : QString("Exported %1%2 to %3")
                                          .arg(qt(counted(summary.replications, "replication")),
                                               summary.partial ? ", marked as partial," : "", folder);
        deliver([this, message] {
            window_.show_message(message);
            Q_EMIT exported();
        });
    });

    auto* progress = new QProgressDialog("Running the replications…", "Cancel", 0, 100, &window_);
    progress->setWindowTitle("Export CSV");
    progress->setMinimumDuration(400);
    progress->setValue(0);
    connect(&job_, &Job::progressed, progress, [this, progress, crew = job_.crew()] {
        if (job_.crew() == crew)
            progress->setValue(std::min(99, static_cast<int>(crew->progress() * 100)));
        else
            progress->deleteLater();
    });
    connect(progress, &QProgressDialog::canceled, &job_, &Job::cancel);
}

} // namespace takt::ui
