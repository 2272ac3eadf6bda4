#pragma once

#include "engine/plan/compile.hpp"
#include "ui/floor/floor_painting.hpp"

#include <functional>

namespace takt::ui {

/// A stretch of the first replication, on one of the two views.
struct Animation {
    static constexpr double most_seconds = 120;

    bool is_of_the_floor = false;
    Tick from = 0;
    Tick to = 0;
    /// How long it plays.
    double seconds = 10;
    /// Its figures, and for the floor what else to show.
    FloorMarks marks;
};

/// Throws InputError if its times make no sense.
void check_stretch(const Animation& animation);

/// Writes a GIF. `model` is the plan's, as it is drawn now. `goes_on` is told the share that is done; if it says no,
/// nothing is written and the result is false. Throws InputError and OutputError.
bool export_animation(
    const Model& model, const SharedPlan& plan, const Animation& animation, const QString& path,
    const std::function<bool(double)>& goes_on = [](double) { return true; });

} // namespace takt::ui
