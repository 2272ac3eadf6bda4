#include "ui/playback/breakpoints.hpp"

#include <algorithm>
#include <cmath>

namespace takt::ui {

namespace {

/// A condition that has no value at present, such as a division by 0, does not hold.
bool holds(const Breakpoint& breakpoint, const Simulation& simulation) {
    const Watch* condition = std::get_if<Watch>(&breakpoint);
    try {
        return condition && std::abs(condition->value(simulation)) > 0;
    } catch (const RunFault&) {
        return false;
    }
}

bool enters(const TraceEvent& event, const EntryInto& entry) {
    const auto has = [&](int block) { return std::ranges::binary_search(entry.blocks, block); };
    return has(event.block) && (event.from == event.block || !has(event.from)) &&
           (event.kind == TraceEvent::Kind::entered || event.kind == TraceEvent::Kind::created);
}

} // namespace

Stretch advance_to_breakpoint(Recording& recording, Tick target, std::int64_t effort, bool traced,
                              std::span<const Breakpoint> breakpoints) {
    const Moment& present = recording.present();
    const Tick began = present.time;
    std::vector<bool> held;
    for (const Breakpoint& breakpoint : breakpoints) {
        if (const Tick* time = std::get_if<Tick>(&breakpoint))
            target = *time > began ? std::min(target, *time) : target;
        else
            target = std::min(target, present.simulation.next_instant());
        traced |= std::holds_alternative<EntryInto>(breakpoint);
        held.push_back(began != before_start && holds(breakpoint, present.simulation));
    }

    Stretch stretch{recording.advance(target, effort, traced)};
    for (std::size_t n = 0; n < breakpoints.size() && !stretch.hit; ++n) {
        bool hit = !held[n] && holds(breakpoints[n], present.simulation);
        if (const Tick* time = std::get_if<Tick>(&breakpoints[n]))
            hit = *time > began && *time == present.time;
        if (const EntryInto* entry = std::get_if<EntryInto>(&breakpoints[n]))
            hit = std::ranges::any_of(stretch.events, [&](const TraceEvent& event) { return enters(event, *entry); });
        if (hit)
            stretch.hit = n;
    }
    return stretch;
}

} // namespace takt::ui
