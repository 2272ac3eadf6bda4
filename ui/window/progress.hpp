#pragma once

#include "ui/document/job.hpp"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace takt::ui {

/// Tells from its progress so far how long a crew will take.
class Countdown {
public:
    /// Such as "about 40 s left"; empty until that can be told. It must be asked often, from the start.
    QString time_left(const Crew& crew);

private:
    double done_ = 1;
    QElapsedTimer since_;
};

/// How far a job has got and how long it will take, with Cancel. It is in view only while a job takes more than a
/// moment.
class Progress : public QWidget {
public:
    /// A brief one does not name the job's stage.
    explicit Progress(Job& job, bool is_brief = false);

private:
    void follow();

    Job& job_;
    bool is_brief_;
    QLabel* text_;
    QProgressBar* bar_;
    /// What the times are of.
    const Crew* crew_ = nullptr;
    QElapsedTimer since_start_;
    Countdown countdown_;
};

} // namespace takt::ui
