#pragma once

#include "ui/playback/length_history.hpp"
#include "ui/playback/levels.hpp"

namespace takt::ui {

/// The time of a run in which nothing has happened, not even instant 0.
inline constexpr Tick before_start = -1;

/// All that the window can show of a run at one time. It is a value, so a copy is a checkpoint.
struct Moment {
    /// The history of lengths starts out covering `span`, at whose start `start` stands.
    Moment(Simulation start, Span span, Levels charted);

    /// Goes towards `target`, but no further than the history's open column or about `effort` events.
    void advance(Tick target, std::int64_t effort);
    bool over() const { return fault || simulation.finished(); }
    std::size_t bytes() const { return simulation.bytes() + lengths.bytes(); }

    Simulation simulation;
    Levels levels;
    LengthHistory lengths;
    Tick time = before_start;
    std::optional<RunFault> fault;
};

/// As Simulation::run_until, for a run whose fault is reported elsewhere. True once it has got there or is over.
bool replay_until(Simulation& simulation, Tick time, std::int64_t effort = std::numeric_limits<std::int64_t>::max());

} // namespace takt::ui
