#pragma once

#include "engine/study/crew.hpp"
#include "ui/document/background.hpp"

#include <QObject>
#include <QTimer>

namespace takt::ui {

/// One study at a time on other threads. What an earlier one still delivers is dropped.
class Job : public QObject {
    Q_OBJECT

public:
    /// Has something done on the window's thread.
    using Deliver = std::function<void(std::function<void()>)>;
    /// It may throw InputError or RunFault.
    using Work = std::function<void(Crew&, const Deliver&)>;

    Job();
    ~Job() override;

    /// 0 threads stands for all cores.
    void start(Work work, int threads = 0);
    /// The work ends soon, and still delivers what it has.
    void cancel();
    /// The same, but nothing more is heard of it.
    void abandon();

    /// Null unless it is running.
    const Crew* crew() const { return crew_.get(); }
    bool is_running() const { return crew_ != nullptr; }

Q_SIGNALS:
    /// On starting and ending, and several times a second between.
    void progressed();
    void failed(const QString& message, const std::vector<std::string>& blocks);

private:
    void end();

    std::shared_ptr<Crew> crew_;
    QTimer ticker_;
    Background pool_;
};

} // namespace takt::ui
