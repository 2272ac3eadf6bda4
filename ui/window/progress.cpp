#include "ui/window/progress.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace takt::ui {

QString Countdown::time_left(const Crew& crew) {
    // Progress starts afresh with each stage.
    if (const double before = std::exchange(done_, crew.progress()); done_ < before / 2 || !since_.isValid())
        since_.start();
    const double seconds = static_cast<double>(since_.elapsed()) / 1000;
    return seconds > 1 && done_ > 0 && done_ < 1 ? qt(takt::time_left(seconds * (1 - done_) / done_)) : QString();
}

Progress::Progress(Job& job, bool is_brief)
    : job_(job), is_brief_(is_brief), text_(plain_label({}, "small")), bar_(new QProgressBar) {
    bar_->setRange(0, 1000);
    bar_->setFixedWidth(is_brief ? 60 : 100);
    bar_->setAccessibleName("Progress");
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancel_study");
    cancel->setToolTip("Stop, and keep the replications that have finished");
    set_look(*cancel, "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(8);
    for (QWidget* part : QWidgetList{text_, bar_, cancel})
        row->addWidget(part);
    connect(cancel, &QPushButton::clicked, &job, &Job::cancel);
    connect(&job, &Job::progressed, this, &Progress::follow);
    hide();
}

void Progress::follow() {
    constexpr int moment = 250;
    const Crew* crew = job_.crew();
    if (std::exchange(crew_, crew) != crew) {
        since_start_.start();
        countdown_ = {};
    }
    setVisible(crew && since_start_.hasExpired(moment));
    if (!crew)
        return;
    bar_->setValue(static_cast<int>(crew->progress() * bar_->maximum()));
    QStringList words{is_brief_ ? "" : crew->stage(), countdown_.time_left(*crew)};
    words.removeAll("");
    text_->setText(words.join(", "));
}

} // namespace takt::ui
