#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/floor/floor_view.hpp"

namespace takt::ui {

/// Keeps the floor's figures, status and traffic in step with the answers, while it is in view. The status tells the
/// leading figures and the travel, and what they were before the last edit.
class FloorFigures : public QObject {
public:
    FloorFigures(FloorView& view, LiveAnswers& live, const Canvas& canvas);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow_answers();
    void follow_traffic();

    FloorView& view_;
    LiveAnswers& live_;
    const Canvas& canvas_;
    /// The last that had all their replications, and those that were so when the latest step of the history began.
    std::shared_ptr<const Answers> whole_;
    std::shared_ptr<const Answers> before_;
    int step_ = 0;
    std::weak_ptr<const Plan> counted_;
    Job counter_;
};

} // namespace takt::ui
