#include "ui/playback/details.hpp"

#include <algorithm>

namespace takt::ui {

namespace {

constexpr std::size_t most_curves = 8;
constexpr std::size_t most_gantt_servers = 48;
constexpr std::size_t most_logged = 1000;
constexpr std::size_t most_pending = 200;
constexpr std::ptrdiff_t most_journeys = 60;

void add_curves(Details& details, Recording& recording) {
    const Moment& present = recording.present();
    const Interest& interest = details.interest;
    const Tick end = outline(*present.simulation.plan()).end;
    details.span = {0, present.over() ? present.time : std::clamp(present.lengths.covered().to, details.now, end)};
    const LengthHistory& lengths = interest.zoom ? recording.lengths_within(*interest.zoom) : present.lengths;
    for (std::size_t n = 0; const Level& level : *present.levels) {
        details.curves.push_back(level.queue >= 0 ? lengths.curve(level.queue) : lengths.level_curve(n));
        details.curves.back().name = level.text;
        ++n;
    }
    // Beside the user's own choice stand only the queues that are selected.
    for (const int block : present.lengths.choose(interest.blocks, most_curves))
        if ((present.levels->empty() || std::ranges::count(interest.blocks, block) > 0) &&
            std::ranges::count(details.curves, block, &LengthCurve::block) == 0)
            details.curves.push_back(lengths.curve(block));
}

std::vector<Journey> journeys_of(Interest::Unit unit, const Journal& journal) {
    std::vector<Journey> journeys;
    for (const TraceEvent& event : journal.events)
        if (event.kind == TraceEvent::Kind::set_off &&
            Interest::Unit(event.journey.resource, event.journey.unit) == unit)
            journeys.push_back(event.journey);
    journeys.erase(journeys.begin(), journeys.end() - std::min(most_journeys, std::ssize(journeys)));
    return journeys;
}

} // namespace

Details details_of(Recording& recording, const Interest& interest) {
    const Moment& present = recording.present();
    const Simulation& simulation = present.simulation;
    Details details{.interest = interest, .now = simulation.now()};
    switch (interest.topic) {
    case Interest::Topic::nothing: break;
    case Interest::Topic::lengths: add_curves(details, recording); break;
    case Interest::Topic::spells:
        details.span = span_of(recording.journal(), details.now);
        details.spells = server_spells(recording.journal(), simulation.snapshot(0, most_gantt_servers));
        details.off_shift = recording.off_shift_within(details.span, most_gantt_servers);
        details.units = simulation.units(most_gantt_servers);
        details.unit_spells = recording.unit_spells_within(details.span, most_gantt_servers);
        break;
    case Interest::Topic::figures: details.figures = simulation.report(); break;
    case Interest::Topic::events: {
        const std::deque<TraceEvent>& events = recording.journal().events;
        details.log.assign(events.end() - std::min(most_logged, events.size()), events.end());
        details.pending = simulation.pending(most_pending);
        break;
    }
    }
    if (interest.entity != 0) {
        details.entity = simulation.inspect(interest.entity);
        details.history = recording.history(interest.entity, details.entity ? details.entity->born : never);
    }
    if (interest.unit)
        details.journeys = journeys_of(*interest.unit, recording.journal());
    return details;
}

} // namespace takt::ui
