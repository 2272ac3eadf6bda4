#include "ui/answers/live_answers.hpp"

#include <QThread>

namespace takt::ui {

LiveAnswers::LiveAnswers(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::changed, this, [this](Document::Change change) {
        if (change != Document::Change::layout)
            outdate(change == Document::Change::replaced);
    });
    connect(&document, &Document::checked, this, &LiveAnswers::start);
    connect(&job_, &Job::failed, this, [this](const QString& message, const std::vector<std::string>& blocks) {
        fault_ = message;
        faulty_blocks_ = blocks;
        answers_.reset();
        Q_EMIT changed();
    });
    start();
}

void LiveAnswers::set_on(bool on) {
    on_ = on;
    outdate(true);
    start();
}

void LiveAnswers::outdate(bool forget) {
    stale_ = true;
    fault_.clear();
    faulty_blocks_.clear();
    if (forget)
        answers_.reset();
    job_.abandon();
    Q_EMIT changed();
}

void LiveAnswers::start() {
    const SharedPlan plan = document_.is_checked() ? document_.compiled().plan : nullptr;
    if (on_ && plan && !document_.whole().blocks.empty()) {
        const auto work = [this, plan](Crew& crew, const Job::Deliver& deliver) {
            work_out_answers(crew, plan, [&](const std::shared_ptr<const Answers>& answers) {
                deliver([this, answers] { show(answers); });
            });
        };
        // One core is left to the window and to a run that is being watched.
        job_.start(work, std::max(1, QThread::idealThreadCount() - 1));
    }
    Q_EMIT changed();
}

void LiveAnswers::show(std::shared_ptr<const Answers> answers) {
    answers_ = std::move(answers);
    stale_ = false;
    Q_EMIT changed();
}

} // namespace takt::ui
