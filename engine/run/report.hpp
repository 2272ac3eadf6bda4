#pragma once

#include "engine/figures/reporter.hpp"

namespace takt::inline core {

/// The figures for the rows of the plan's outline, as of the run's clock.
void write_report(const Run& run, Figures& figures, Unfinished unfinished);

} // namespace takt::inline core
