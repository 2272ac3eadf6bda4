#include "ui/playback/recording.hpp"

#include <algorithm>

namespace takt::ui {

namespace {

/// The events that a question may cost, so that its answer seems immediate.
constexpr std::int64_t short_replay = 1'000'000;
constexpr std::int64_t short_traced_replay = 150'000;

Pace pace_of(const SharedPlan& plan) {
    const Outline& shape = outline(*plan);
    const auto opening = static_cast<std::int64_t>(300 + 20 * shape.model.blocks.size());
    Simulation probe(plan);
    // The first instant may fill the model, which says nothing about its pace.
    replay_until(probe, probe.next_instant());
    const std::int64_t skipped = probe.events();
    Tick longest = 0;
    while (!probe.finished() && probe.events() < skipped + opening) {
        longest = std::max(longest, probe.next_instant() - probe.now());
        replay_until(probe, probe.next_instant());
    }
    const Tick reached = probe.now() > 0 ? probe.now() : ticks_per_unit;
    const std::int64_t events = std::max<std::int64_t>(1, probe.events() - skipped);
    const bool has_lull = longest < reached && longest / Pace::lull > reached / events;
    return {.event_gap = std::max<Tick>(1, (reached - (has_lull ? longest : 0)) / events),
            .first_horizon = shape.end / 4 <= reached && shape.end > 0 ? shape.end : reached};
}

Simulation with_numbered_units(const SharedPlan& plan) {
    Simulation simulation(plan);
    simulation.number_units();
    return simulation;
}

} // namespace

void Journal::append(std::span<const TraceEvent> more) {
    events.insert(events.end(), more.begin(), more.end());
    if (events.size() > capacity) {
        events.erase(events.begin(), events.end() - capacity);
        whole = false;
    }
}

Recording::Recording(const SharedPlan& plan, Checkpoints::Limits limits, const std::vector<std::string>& charted)
    : pace_(pace_of(plan)), present_(with_numbered_units(plan), {0, pace_.first_horizon}, levels_in(*plan, charted)),
      checkpoints_(present_, limits), end_(outline(*plan).end), duty_(*plan) {}

std::vector<TraceEvent> Recording::advance(Tick target, std::int64_t effort, bool traced) {
    if (present_.over())
        return {};
    const std::int64_t events_before = present_.simulation.events();
    present_.simulation.set_tracing(traced);
    present_.advance(target, effort);
    std::vector<TraceEvent> events = present_.simulation.take_trace();
    if (traced && journal_)
        journal_->append(events);
    else if (present_.simulation.events() != events_before)
        journal_.reset();
    checkpoints_.offer(present_);
    furthest_ = std::max(furthest_, present_.time);
    if (present_.over())
        end_ = present_.time;
    return events;
}

bool Recording::approach(Tick target, std::int64_t effort) {
    if (target >= end_)
        target = never;
    if (const Moment& nearest = checkpoints_.at(target); target < present_.time || nearest.time > present_.time) {
        present_ = nearest;
        journal_.reset();
    }
    if (present_.time < target)
        advance(target, effort);
    return present_.time == target || present_.over();
}

Simulation Recording::earlier(std::int64_t events) const {
    const std::int64_t latest = present_.simulation.events() - events;
    Simulation simulation = checkpoints_.within_events(latest).simulation;
    // An effort is only roughly kept to, so close in by halves and drop a stretch that overshoots.
    constexpr std::int64_t near_enough = 8'000;
    while (latest - simulation.events() > near_enough) {
        Simulation later = simulation;
        if (replay_until(later, present_.time, (latest - simulation.events()) / 2) || later.events() > latest)
            break;
        simulation = std::move(later);
    }
    return simulation;
}

Tick Recording::previous_instant() const {
    // The present instant can hold any number of events, so look ever further back until an earlier one turns up.
    for (std::int64_t events = 16;; events *= 16) {
        Simulation simulation = earlier(events);
        Tick previous = before_start;
        while (!simulation.finished() && simulation.next_instant() < present_.time) {
            previous = simulation.next_instant();
            replay_until(simulation, previous);
        }
        if (previous != before_start || events > present_.simulation.events())
            return previous;
    }
}

template <class Take>
void Recording::trace_to_present(Simulation simulation, Take take) const {
    simulation.set_tracing(true);
    for (bool there = present_.time == before_start; !there;) {
        there = replay_until(simulation, present_.time, Journal::capacity);
        take(simulation.take_trace());
    }
}

const Journal& Recording::journal() {
    if (journal_)
        return *journal_;
    journal_ = Journal{.whole = false};
    if (checkpoints_.can_copy(present_)) {
        Simulation start = earlier(Journal::capacity);
        journal_->whole = start.events() == 0;
        trace_to_present(std::move(start), [&](const auto& events) { journal_->append(events); });
    }
    return *journal_;
}

std::vector<TraceEvent> Recording::history(std::int64_t entity, Tick born) {
    std::vector<TraceEvent> found;
    const auto pick = [&](const auto& events) {
        std::ranges::copy_if(events, std::back_inserter(found),
                             [&](const TraceEvent& event) { return event.entity == entity; });
    };
    const Journal& recent = journal();
    if (recent.whole || recent.events.empty() || recent.events.front().time < born ||
        !checkpoints_.can_copy(present_)) {
        pick(recent.events);
        return found;
    }
    Simulation start = earlier(short_traced_replay);
    if (start.now() < born)
        replay_until(start, born - 1);
    trace_to_present(std::move(start), pick);
    return found;
}

const LengthHistory& Recording::lengths_within(Span span) {
    const Tick until = std::min(span.to, present_.time);
    if (until <= span.from || !checkpoints_.can_copy(present_))
        return present_.lengths;
    const double events_a_tick = static_cast<double>(present_.simulation.events()) / present_.time;
    const Moment& nearest = checkpoints_.at(span.from);
    if (events_a_tick * (until - span.from) > short_replay)
        return present_.lengths;
    if (!close_up_ || close_up_span_ != span || close_up_->time > until) {
        Simulation start = nearest.simulation;
        replay_until(start, span.from);
        close_up_.emplace(std::move(start), span, present_.levels);
        close_up_span_ = span;
    }
    while (close_up_->time < until && !close_up_->over())
        close_up_->advance(until, short_replay);
    return close_up_->lengths;
}

std::vector<OffShift> Recording::off_shift_within(Span span, int most_servers) {
    if (!duty_.is_needed() || span.to <= span.from || !checkpoints_.can_copy(present_))
        return {};
    if (!duty_.can_cover(span))
        duty_.start_at(copy_at(span.from));
    return duty_.off_shift_within(span, most_servers);
}

std::vector<UnitSpell> Recording::unit_spells_within(Span span, int most_units) {
    if (outline(*present_.simulation.plan()).model.resources.empty() || span.to <= span.from ||
        !checkpoints_.can_copy(present_))
        return {};
    if (!units_.can_cover(span))
        units_.start_at(copy_at(span.from), most_units);
    return units_.spells_within(span);
}

Simulation Recording::copy_at(Tick time) const {
    Simulation copy = checkpoints_.at(time).simulation;
    replay_until(copy, time);
    return copy;
}

} // namespace takt::ui
