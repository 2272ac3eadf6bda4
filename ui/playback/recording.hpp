#pragma once

#include "ui/playback/checkpoints.hpp"
#include "ui/playback/duty_log.hpp"
#include "ui/playback/unit_log.hpp"

#include <deque>

namespace takt::ui {

/// How busy a model is, judged from the opening of its run.
struct Pace {
    /// A pause of so many times the usual gap is a lull, as between two shifts.
    static constexpr int lull = 40;

    /// The mean time between two events, a lull aside.
    Tick event_gap = ticks_per_unit;
    /// What the charts show at first: the whole of a short run.
    Tick first_horizon = ticks_per_unit;
};

/// The latest events of a run, the oldest first.
struct Journal {
    static constexpr std::size_t capacity = 50'000;

    void append(std::span<const TraceEvent> more);

    std::deque<TraceEvent> events;
    /// Whether they reach back to the start.
    bool whole = true;
};

/// The first replication of a model, which can be moved to any time and asked about its past. Only checkpoints
/// are stored; whatever else is asked for is replayed from one of them. For use by one thread.
class Recording {
public:
    /// `charted` are the texts of the levels whose history it keeps, besides the lengths of the queues.
    explicit Recording(const SharedPlan& plan, Checkpoints::Limits limits = {},
                       const std::vector<std::string>& charted = {});

    const Moment& present() const { return present_; }
    const Pace& pace() const { return pace_; }
    /// The latest time that the run has been to.
    Tick furthest() const { return furthest_; }
    /// `never` until it is known.
    Tick end() const { return end_; }
    std::size_t bytes() const { return checkpoints_.bytes() + present_.bytes(); }

    /// Goes one short stretch towards `target`, which lies ahead. If `traced`, it returns what happened.
    std::vector<TraceEvent> advance(Tick target, std::int64_t effort, bool traced = false);
    /// Goes one short stretch towards `target`, by way of the nearest checkpoint. True once it is there.
    bool approach(Tick target, std::int64_t effort);
    /// The last time before the present at which something happened, or `before_start`.
    Tick previous_instant() const;

    const Journal& journal();
    /// What has happened to an entity, as far back as a short replay reaches.
    std::vector<TraceEvent> history(std::int64_t entity, Tick born);
    /// The lengths up to the present, as finely as `span` needs if a short replay can give that.
    const LengthHistory& lengths_within(Span span);
    /// `span` is that of the journal.
    std::vector<OffShift> off_shift_within(Span span, int most_servers);
    std::vector<UnitSpell> unit_spells_within(Span span, int most_units);

private:
    Simulation copy_at(Tick time) const;
    /// A copy of the run from somewhat more than so many events ago, or from its start.
    Simulation earlier(std::int64_t events) const;
    /// Brings it to the present, and hands over its events on the way.
    template <class Take>
    void trace_to_present(Simulation simulation, Take take) const;

    Pace pace_;
    Moment present_;
    Checkpoints checkpoints_;
    Tick furthest_ = 0;
    Tick end_;
    /// Empty if the run has moved untraced since.
    std::optional<Journal> journal_ = Journal{};
    /// A second run that follows the present through the span that the chart is zoomed to.
    std::optional<Moment> close_up_;
    Span close_up_span_;
    DutyLog duty_;
    UnitLog units_;
};

} // namespace takt::ui
