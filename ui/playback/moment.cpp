#include "ui/playback/moment.hpp"

namespace takt::ui {

Moment::Moment(Simulation start, Span span) : simulation(std::move(start)), lengths(span, simulation.take_lengths()) {}

void Moment::advance(Tick target, std::int64_t effort) {
    try {
        simulation.run_until(std::min(target, lengths.column_end()), effort);
    } catch (const RunFault& stopped) {
        fault = stopped;
    }
    time = simulation.now();
    lengths.record(time, simulation.take_lengths());
}

bool replay_until(Simulation& simulation, Tick time, std::int64_t effort) {
    try {
        return simulation.finished() || simulation.run_until(time, effort);
    } catch (const RunFault&) {
        return true;
    }
}

} // namespace takt::ui
