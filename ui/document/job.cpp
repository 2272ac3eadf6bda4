#include "ui/document/job.hpp"

namespace takt::ui {

Job::Job() {
    ticker_.setInterval(100);
    connect(&ticker_, &QTimer::timeout, this, &Job::progressed);
}

Job::~Job() {
    cancel();
    pool_.wait();
}

void Job::start(Work work, int threads) {
    cancel();
    pool_.clear();
    crew_ = std::make_shared<Crew>(threads);
    const Deliver deliver = [this, crew = crew_](std::function<void()> act) {
        const auto unless_late = [this, crew, act = std::move(act)] {
            if (crew == crew_)
                act();
        };
        QMetaObject::invokeMethod(this, unless_late, Qt::QueuedConnection);
    };
    pool_.start([this, crew = crew_, work = std::move(work), deliver] {
        try {
            work(*crew, deliver);
        } catch (const RunFault& fault) {
            deliver([this, fault] { Q_EMIT failed(fault.what(), fault.blocks); });
        } catch (const std::exception& error) {
            deliver([this, message = QString(error.what())] { Q_EMIT failed(message, {}); });
        }
        deliver([this] { end(); });
    });
    ticker_.start();
    Q_EMIT progressed();
}

void Job::cancel() {
    if (crew_)
        crew_->cancel();
}

void Job::abandon() {
    cancel();
    if (crew_)
        end();
}

void Job::end() {
    crew_.reset();
    ticker_.stop();
    Q_EMIT progressed();
}

} // namespace takt::ui
