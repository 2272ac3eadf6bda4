#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/canvas/canvas.hpp"

namespace takt::ui {

struct LiveStatus {
    QString text;
    Role dot = Role::good;
};

LiveStatus status_of(LiveAnswers& live);

/// From now on, keeps the canvas's annotations and status in step with the answers.
void show_on_canvas(LiveAnswers& live, Canvas& canvas);

} // namespace takt::ui
