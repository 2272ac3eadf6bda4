#include "ui/playback/unit_log.hpp"

#include <algorithm>

namespace takt::ui {

bool UnitLog::can_cover(Span span) const {
    return follower_ && began_ <= span.from && follower_->now() >= span.from && follower_->now() <= span.to;
}

void UnitLog::start_at(Simulation simulation, int most_units) {
    *this = {};
    follower_ = std::move(simulation);
    most_units_ = most_units;
    began_ = follower_->now();
    read();
}

void UnitLog::read() {
    const Tick now = follower_->now();
    for (const UnitView& unit : follower_->units(most_units_)) {
        UnitSpell& spell = present_[{unit.resource, unit.number}];
        if (spell.unit == unit)
            continue;
        spell.span.to = now;
        if (spell.unit.state != UnitView::State::idle)
            ended_.push_back(spell);
        spell = {unit, {now, now}};
    }
}

std::vector<UnitSpell> UnitLog::spells_within(Span span) {
    while (!follower_->finished() && follower_->next_instant() <= span.to) {
        replay_until(*follower_, follower_->next_instant());
        read();
    }
    while (!ended_.empty() && ended_.front().span.to <= span.from)
        ended_.pop_front();
    began_ = std::max(began_, span.from);
    std::vector<UnitSpell> found;
    const auto add = [&](const UnitSpell& spell, Tick to) {
        if (const Tick from = std::max(spell.span.from, span.from);
            from < to && spell.unit.state != UnitView::State::idle)
            found.push_back({spell.unit, {from, to}});
    };
    for (const UnitSpell& spell : ended_)
        add(spell, spell.span.to);
    for (const auto& [unit, spell] : present_)
        add(spell, span.to);
    return found;
}

} // namespace takt::ui
