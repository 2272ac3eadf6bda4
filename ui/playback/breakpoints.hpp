#pragma once

#include "ui/playback/recording.hpp"

#include <variant>

namespace takt::ui {

/// Pause when an entity enters or is created in this block.
struct EntryInto {
    /// In rising order. A move among several of them is no entry.
    std::vector<int> blocks;
};

/// Pause on entry into a block, at a time, or when a condition becomes true.
using Breakpoint = std::variant<EntryInto, Tick, Watch>;

struct Stretch {
    std::vector<TraceEvent> events;
    /// The breakpoint that it ended at, by its place in the list.
    std::optional<std::size_t> hit;
};

/// As Recording::advance, but it stops at the first breakpoint. Any but a time makes it go instant by instant.
Stretch advance_to_breakpoint(Recording& recording, Tick target, std::int64_t effort, bool traced,
                              std::span<const Breakpoint> breakpoints);

} // namespace takt::ui
