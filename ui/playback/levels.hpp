#pragma once

#include "engine/run/simulation.hpp"

#include <functional>

namespace takt::ui {

/// Something that the run's chart can show.
struct Level {
    /// From an expression over the state of the run, `Resource.in_use` or `in_system`. Throws InputError.
    Level(const Plan& plan, std::string text);

    std::string text;
    /// The queue whose length it is, or -1. Such a level keeps its spikes between readings.
    int queue = -1;
    std::function<double(const Simulation&)> read;
};

using Levels = std::shared_ptr<const std::vector<Level>>;

/// Those of the texts that make sense in this plan.
Levels levels_in(const Plan& plan, const std::vector<std::string>& texts);

} // namespace takt::ui
