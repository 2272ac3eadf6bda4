#pragma once

#include "engine/model/model.hpp"

namespace takt::gpss {

struct Run {
    Model model;
    /// Of its START.
    int line = 0;
};

/// Gives the first run's model a scenario for each run, unless all are alike. Throws Refusal if one differs by more
/// than settings can say.
void add_scenarios(Model& model, std::vector<Run> runs);

} // namespace takt::gpss
