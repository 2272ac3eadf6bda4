#pragma once

#include "ui/document/job.hpp"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace takt::ui {

/// How far a job has got and how long it will take, with Cancel. It is in view only while a job takes more than a
/// moment.
class Progress : public QWidget {
public:
    /// Its words begin with `subject` or, if that is null, with the job's stage.
    explicit Progress(Job& job, const char* subject = nullptr);

private:
    void follow();

    Job& job_;
    const char* subject_;
    QLabel* text_;
    QProgressBar* bar_;
    /// What the times are of.
    const Crew* crew_ = nullptr;
    const char* stage_ = nullptr;
    QElapsedTimer since_start_;
    QElapsedTimer since_stage_;
};

/// Such as "about 40 s left", rounded so that it does not flicker.
QString time_left_text(double seconds);

} // namespace takt::ui
