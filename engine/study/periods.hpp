#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// The report for the time after `from` up to and including `to`.
struct Period {
    Tick from = 0;
    Tick to = 0;
    /// For each row of the plan.
    std::vector<Estimate> estimates;
};

/// The most figures, periods times rows, that a report by period may have.
inline constexpr std::size_t most_period_figures = 2'000'000;

/// Runs the replications, with the statistics started afresh at each multiple of the plan's `report_every` after the
/// warm-up. Nothing if the plan has no `report_every`. If the crew is cancelled, from the replications finished.
std::vector<Period> report_by_period(Crew& crew, const SharedPlan& plan, std::int64_t replications);

/// Runs a started simulation period by period, with fresh statistics for each. Periods that end within the warm-up are
/// left out.
void run_in_periods(Worker& worker, Simulation& simulation, Tick every, const std::function<void()>& at_each_end);

} // namespace takt
