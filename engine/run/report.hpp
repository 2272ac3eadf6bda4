#pragma once

#include "engine/run/views.hpp"
#include "engine/state/run.hpp"

namespace takt::inline core {

/// The figures for the rows of the plan's outline, as of the run's clock.
void write_report(const Run& run, Figures& figures, Unfinished unfinished);
Tally durations_of(const Run& run, std::size_t row, Unfinished unfinished);

double level_of(const Run& run, std::size_t row);

/// The ended waits of a queue, of all types together.
Tally waits_of(const Run& run, Index queue);

} // namespace takt::inline core
