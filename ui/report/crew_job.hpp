#pragma once

#include "engine/study/crew.hpp"

#include <QObject>
#include <QTimer>

#include <thread>

namespace takt::ui {

/// Does one piece of work at a time with a Crew, away from the window's thread.
class CrewJob : public QObject {
    Q_OBJECT

public:
    /// It runs on another thread, and returns what is then to be done on the window's.
    using Work = std::function<std::function<void()>(Crew&)>;

    explicit CrewJob(QObject* parent = nullptr);
    ~CrewJob() override;

    /// Work that is still going on is abandoned first.
    void start(Work work);
    /// The work ends early, and what it returns is still done.
    void cancel();
    /// The work ends early, and nothing more is heard of it.
    void abandon();
    bool is_running() const { return crew_ != nullptr; }

Q_SIGNALS:
    /// From 0 to 1, a few times a second.
    void progressed(double share);
    /// With the message of what the work threw.
    void failed(const QString& message);
    void running_changed(bool running);

private:
    std::unique_ptr<Crew> crew_;
    std::thread thread_;
    QTimer ticker_;
    int number_ = 0;
};

} // namespace takt::ui
