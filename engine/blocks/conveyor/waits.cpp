// What a conveyor says of itself: what its entities wait for, and where they are.
#include "engine/blocks/conveyor/conveyor.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

double metres_on(const ConveyorPlan& conveyor, Tick position) {
    return conveyor.length * ratio(position, conveyor.size.length);
}

} // namespace

/// A belt that stands for its first makes no room until that has left, however few are on it.
Needs Conveyor::needs_to_enter(const Run& run, const Entity&, Index) const {
    const bool waits_for_first = !own_plan().accumulates && first_is_at_end_ && belt_.run_to_room(run.now) > 0;
    return {{.kind = Need::place,
             .is_met = has_room(*this),
             .node = index,
             .count = waits_for_first ? inside.value() : plan->capacity}};
}

Wait Conveyor::waits_for(const Run& run, const Entity& entity) const {
    const auto& riders = belt_.riders();
    const std::int64_t ahead = std::ranges::find(riders, entity.index, &Belt::Rider::entity) - riders.begin();
    const Tick position = belt_.position(ahead, run.now);
    const std::string where = fmt::format("at {:.4g} of {:.4g} m", metres_on(own_plan(), position), own_plan().length);
    if (!is_working()) {
        Wait wait{fmt::format("It stands {}, since {}{}", where, why_full(run),
                              awaits_repair(run) ? ", and its repair waits" : "")};
        if (awaits_repair(run))
            add_needs(run, own_plan().stops[stop_].claims, nullptr, index, wait.needs);
        return wait;
    }
    const bool has_closed_up = position + ahead * own_plan().size.item == own_plan().size.length;
    if (first_is_at_end_ && (has_closed_up || !belt_.is_running()))
        return {fmt::format("It stands {} behind {}, since the first cannot leave", where,
                            ahead == 1 ? "one other" : fmt::format("{} others", ahead))};
    return {.doing = "It is moving, " + where, .before_timer = ", and gets to the end at"};
}

void Conveyor::for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const {
    if (inside.value() > 0 && awaits_repair(run))
        visit(run.entities[belt_.riders().front().entity]);
}

/// Nobody can leave before the first does.
Occupants Conveyor::occupants_for(const Run& run, const Entity& first) const {
    const Tick since = first.is_ready() ? first.since : stopped_at_;
    Occupants all;
    for (const Belt::Rider& rider : belt_.riders())
        all.push_back({rider.entity, std::max(since, run.entities[rider.entity].entered)});
    return all;
}

std::vector<Stoppage> Conveyor::stoppages(const Run& run) const {
    std::vector<Stoppage> all;
    if (awaits_repair(run))
        add_needs(run, own_plan().stops[stop_].claims, nullptr, index,
                  all.emplace_back(Occupant{none, stopped_at_, 0, plan->capacity}).needs);
    return all;
}

std::string Conveyor::why_full(const Run& run) const {
    return run.plan->name_of(index) + (duty.value() == 0                  ? " is off shift"
                                       : down.value() > 0                 ? " is down"
                                       : planned.value() > 0              ? " is in a planned stop"
                                       : inside.value() == plan->capacity ? " is full"
                                       : belt_.is_running()               ? " has no room at its start yet"
                                                                          : " stands, with no room at its start");
}

std::string Conveyor::why_not_gone(Run&, const Entity&, const std::string& reasons) {
    return (own_plan().accumulates ? "It waits at the end of the belt: " : "It holds up the whole belt: ") + reasons;
}

std::string_view Conveyor::timer_text(const Run&, const Timer& timer) const {
    if (timer.kind() != Timer::stoppage)
        return timer.is_of_entity() ? "gets to the end" : "room for the next";
    if (own_plan().stops[timer.stamp == none ? stop_ : timer.stamp].is_planned)
        return timer.stamp == none ? "planned stop ends" : "planned stop falls due";
    return timer.stamp == none ? "repair ends" : "belt fails";
}

void Conveyor::show_movement(const Run& run, Snapshot& snapshot) const {
    const ConveyorPlan& own = own_plan();
    BeltView view{.block = static_cast<int>(own.block),
                  .state = duty.value() == 0 ? BeltView::State::off_duty
                           : stop_ != none   ? BeltView::State::down
                           : ready.empty()   ? BeltView::State::running
                                             : BeltView::State::blocked,
                  .length = own.length,
                  .item = own.item,
                  .places = own.size.places};
    view.riders.reserve(belt_.riders().size());
    for (std::int64_t ahead = 0; const Belt::Rider& rider : belt_.riders())
        view.riders.push_back(
            {token_of(run, run.entities[rider.entity]), metres_on(own, belt_.position(ahead++, run.now))});
    snapshot.belts.push_back(std::move(view));
}

} // namespace takt::inline core
