#pragma once

#include "ui/playback/server_spells.hpp"

namespace takt::ui {

/// What the window is showing, so that nothing else is worked out.
struct Interest {
    enum class Topic { nothing, lengths, spells, figures, events };
    /// The number of a resource, and that of one of its units.
    using Unit = std::pair<int, int>;

    Topic topic = Topic::nothing;
    /// The selected blocks, whose lengths are charted.
    std::vector<int> blocks;
    /// The span that the chart of lengths is zoomed to.
    std::optional<Span> zoom;
    /// The entity that is being followed, or 0.
    std::int64_t entity = 0;
    /// The vehicle or person that is being followed.
    std::optional<Unit> unit;

    bool operator==(const Interest&) const = default;
};

/// The answer to an Interest. Only the members for its topic and its entity are filled in.
struct Details {
    Interest interest;
    Tick now = 0;

    std::vector<LengthCurve> curves;
    /// What a chart of the curves or the spells can show.
    Span span;
    std::vector<ServerSpell> spells;
    std::vector<OffShift> off_shift;
    /// Those of resources that have a row in the Gantt chart, and what they did.
    std::vector<UnitView> units;
    std::vector<UnitSpell> unit_spells;
    Figures figures;
    /// The oldest first.
    std::vector<TraceEvent> log;
    std::vector<PendingEvent> pending;

    /// Empty if the entity is not in the model at this time.
    std::optional<EntityView> entity;
    std::vector<TraceEvent> history;
    /// The latest of the followed unit, the oldest first.
    std::vector<Journey> journeys;
};

Details details_of(Recording& recording, const Interest& interest);

} // namespace takt::ui
