#include "ui/report/crew_job.hpp"

namespace takt::ui {

CrewJob::CrewJob(QObject* parent) : QObject(parent) {
    ticker_.setInterval(100);
    connect(&ticker_, &QTimer::timeout, this, [this] { Q_EMIT progressed(crew_->progress()); });
}

CrewJob::~CrewJob() {
    blockSignals(true);
    abandon();
}

void CrewJob::start(Work work) {
    abandon();
    crew_ = std::make_unique<Crew>();
    thread_ = std::thread([this, work = std::move(work), number = number_] {
        std::function<void()> sequel;
        try {
            sequel = work(*crew_);
        } catch (const std::exception& error) {
            sequel = [this, message = QString(error.what())] { Q_EMIT failed(message); };
        }
        const auto finish = [this, number, sequel = std::move(sequel)] {
            if (number != number_)
                return;
            abandon();
            sequel();
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
    ticker_.start();
    Q_EMIT progressed(0);
    Q_EMIT running_changed(true);
}

void CrewJob::cancel() {
    if (crew_)
        crew_->cancel();
}

void CrewJob::abandon() {
    if (!crew_)
        return;
    crew_->cancel();
    thread_.join();
    crew_.reset();
    ticker_.stop();
    ++number_;
    Q_EMIT running_changed(false);
}

} // namespace takt::ui
