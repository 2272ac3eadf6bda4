#pragma once

#include "ui/playback/moment.hpp"

#include <deque>
#include <map>

namespace takt::ui {

/// A time that a unit of a resource spent in one state.
struct UnitSpell {
    UnitView unit;
    Span span;

    bool operator==(const UnitSpell&) const = default;
};

/// What each unit did. A trace does not tell, so a second run follows instant by instant.
class UnitLog {
public:
    /// Whether following on from where it is leads through the whole span.
    bool can_cover(Span span) const;
    void start_at(Simulation simulation, int most_units);
    /// Follows to the end of the span. Idle spells and those of length 0 are left out.
    std::vector<UnitSpell> spells_within(Span span);

private:
    void read();

    std::optional<Simulation> follower_;
    int most_units_ = 0;
    Tick began_ = 0;
    /// In the order in which they ended.
    std::deque<UnitSpell> ended_;
    /// By resource and number, each with the time since when it has been so.
    std::map<std::pair<int, int>, UnitSpell> present_;
};

} // namespace takt::ui
