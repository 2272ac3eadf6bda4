#include "ui/results/replications_bar.hpp"

#include "engine/model/limits.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/scale.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/window/progress.hpp"

#include <QAction>
#include <QLabel>

namespace takt::ui {

std::int64_t more_replications(std::int64_t count) {
    return std::clamp<std::int64_t>(std::llround(round_step(2.0 * static_cast<double>(count))), 10,
                                    limits::replications);
}

void add_replications_bar(MainWindow& window, LiveAnswers& live) {
    Document& document = window.document();
    const auto was_cancelled = [&live, &document] {
        return live.is_on() && !live.job().is_running() && live.fault().isEmpty() && document.is_checked() &&
               document.compiled().plan && !document.whole().blocks.empty() &&
               (!live.fresh() || live.fresh()->summary.partial);
    };
    QAction* more =
        window.add_action(MainWindow::Menu::study, "more_replications", "&More replications", {}, [&, was_cancelled] {
            if (was_cancelled())
                return live.start();
            document.edit_whole("Raise the replications", [](Model& model) {
                model.run.replications = more_replications(model.run.replications);
            });
        });
    QLabel* count = plain_label({}, "muted");
    count->setObjectName("replication_count");
    count->setContentsMargins(0, 0, 4, 0);
    window.add_widget(MainWindow::Slot::replications, count);
    window.add_button(MainWindow::Slot::replications, more);
    auto* progress = new Progress(live.job(), true);
    progress->setContentsMargins(8, 0, 0, 0);
    window.add_widget(MainWindow::Slot::replications, progress);

    const auto follow = [=, &window, &live, &document] {
        const std::int64_t asked = document.whole().run.replications;
        const Answers* answers = live.fresh();
        const QString done =
            answers && answers->summary.partial ? QString("%1 of ").arg(answers->summary.replications) : "";
        count->setText(done + qt(counted(asked, "replication")));
        more->setIconText(was_cancelled() ? "Run all" : "More");
        more->setToolTip(was_cancelled() ? "Run the replications that were cancelled"
                                         : QString("Raise the model's replications to %1, for narrower intervals")
                                               .arg(more_replications(asked)));
        window.set_status(MainWindow::View::results,
                          answers && !answers->summary.partial
                              ? runs_text(answers->summary.outline(), asked) +
                                    " · the same figures are on the diagram and in every export"
                              : QString());
    };
    QObject::connect(&live, &LiveAnswers::changed, count, follow);
    QObject::connect(&live.job(), &Job::progressed, count, follow);
    follow();
}

} // namespace takt::ui
