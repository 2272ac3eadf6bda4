#pragma once

#include "ui/playback/details.hpp"

namespace takt::ui {

/// One picture of a run, as it crosses from the engine's thread to the window.
struct Frame {
    enum class Motion { paused, playing, racing };
    /// As many as fit on a card.
    static constexpr int most_tokens = 26;
    static constexpr int most_servers = 48;

    Motion motion = Motion::paused;
    /// It is on its way to a time that it was sent to.
    bool seeking = false;
    /// The run has ended, or been stopped by `fault`.
    bool over = false;
    std::optional<RunFault> fault;
    /// The breakpoint that it has just paused at.
    std::optional<std::size_t> hit;
    /// How many of the player's orders it reflects.
    std::int64_t orders = 0;

    /// `before_start` or the snapshot's time.
    Tick time = before_start;
    Tick furthest = 0;
    /// `never` until it is known.
    Tick end = never;
    std::int64_t events = 0;
    Pace pace;
    Snapshot snapshot;
    /// Whether it follows on from the last frame, by the `happenings`. If not, the run has jumped.
    bool continues = false;
    std::vector<TraceEvent> happenings;
    /// They are renewed a few times a second, and always when the run comes to rest.
    std::optional<Details> details;
};

} // namespace takt::ui
