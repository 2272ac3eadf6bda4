#include "ui/playback/moment.hpp"

namespace takt::ui {

namespace {

std::vector<double> readings_of(const Levels& levels, const Simulation& simulation) {
    std::vector<double> readings;
    for (const Level& level : *levels)
        readings.push_back(level.read(simulation));
    return readings;
}

/// Stocks and variables have their first values only once the run has begun.
std::vector<double> first_readings_of(const Levels& levels, const Simulation& simulation) {
    if (levels->empty() || simulation.now() > 0)
        return readings_of(levels, simulation);
    Simulation begun = simulation;
    replay_until(begun, 0);
    return readings_of(levels, begun);
}

} // namespace

Moment::Moment(Simulation start, Span span, Levels charted)
    : simulation(std::move(start)), levels(std::move(charted)),
      lengths(span, simulation.take_lengths(), first_readings_of(levels, simulation)) {}

void Moment::advance(Tick target, std::int64_t effort) {
    try {
        simulation.run_until(std::min(target, lengths.column_end()), effort);
    } catch (const RunFault& stopped) {
        fault = stopped;
    }
    time = simulation.now();
    lengths.record(time, simulation.take_lengths(), readings_of(levels, simulation));
}

bool replay_until(Simulation& simulation, Tick time, std::int64_t effort) {
    try {
        return simulation.finished() || simulation.run_until(time, effort);
    } catch (const RunFault&) {
        return true;
    }
}

} // namespace takt::ui
