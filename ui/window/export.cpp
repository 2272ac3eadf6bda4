#include "ui/window/export.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/window/progress.hpp"

#include <QProgressDialog>

namespace takt::ui {

Export::Export(MainWindow& window) : QObject(&window), window_(window) {
    connect(&job_, &Job::failed, this,
            [this](const QString& message) { window_.show_error("Nothing was exported", message); });
}

SharedPlan Export::runnable_plan() {
    SharedPlan plan = window_.document().check_now().plan;
    if (!plan) {
        window_.show_problems();
        window_.show_message("The model cannot run until its errors are fixed.");
    }
    return plan;
}

void Export::start(const QString& title, const std::function<QString(Crew&)>& work) {
    start_and_finish(title, [work](Crew& crew) { return [message = work(crew)] { return message; }; });
}

void Export::start_and_finish(const QString& title, const std::function<std::function<QString()>(Crew&)>& work) {
    job_.start([this, work](Crew& crew, const Job::Deliver& deliver) {
        deliver([this, finish = work(crew)] {
            try {
                window_.show_message(finish());
                Q_EMIT exported();
            } catch (const std::runtime_error& error) {
                Q_EMIT job_.failed(error.what(), {});
            }
        });
    });

    auto* progress = new QProgressDialog("Running the replications…", "Cancel", 0, 100, &window_);
    progress->setWindowTitle(title);
    progress->setMinimumDuration(400);
    progress->setValue(0);
    connect(&job_, &Job::progressed, progress, [this, progress, crew = job_.crew(), countdown = Countdown()]() mutable {
        if (job_.crew() != crew)
            return progress->deleteLater();
        const QString left = countdown.time_left(*crew);
        progress->setLabelText(left.isEmpty() ? "Running the replications…" : "Running the replications, " + left);
        progress->setValue(std::min(99, static_cast<int>(crew->progress() * 100)));
    });
    connect(progress, &QProgressDialog::canceled, &job_, &Job::cancel);
}

QString Export::outcome(const Summary& summary, const QString& path) {
    if (summary.replications == 0)
        return "The export was cancelled.";
    return QString("Exported %1%2 to %3")
        .arg(qt(counted(summary.replications, "replication")), summary.partial ? ", marked as partial," : "", path);
}

} // namespace takt::ui
