// The figures of resources that move. Those of a team are over its members.
#include "engine/figures/common.hpp"

namespace takt::inline core {
namespace {

/// The time on duty, by what it went on.
struct TravelTimes {
    explicit TravelTimes(const Reporter& r) {
        const Index subject = r.subject();
        const Tick now = r.run.now;
        TickSum called = 0, to_rest = 0;
        for (const Index member :
             r.run.movers.fleets.empty() ? std::span<const Index>() : r.run.plan->suppliers(subject)) {
            const Fleet& fleet = r.run.movers.fleets[member];
            called += fleet.time_on(Errand::call, now);
            loaded += fleet.time_on(Errand::load, now);
            to_rest += fleet.time_on(Errand::rest, now);
            for (const Errand errand : errands)
                metres += r.run.plan->resources[member].speed * ratio(fleet.time_on(errand, now), ticks_per_unit);
        }
        const Resource& resource = r.run.resources[subject];
        duty = resource.on_duty().area(now) + resource.overtime().area(now);
        empty = called + to_rest;
        // A unit may go on its way after it has been given back, or its shift has ended.
        standing = std::max<TickSum>(resource.in_use().area(now) - called - loaded, 0);
        charging = std::max<TickSum>(resource.resting().area(now) - to_rest, 0);
        idle = std::max<TickSum>(duty - loaded - empty - standing - charging, 0);
    }

    TickSum duty = 0, loaded = 0, empty = 0, standing = 0, charging = 0, idle = 0;
    double metres = 0;
};

template <TickSum TravelTimes::*... Parts>
double share_of_travel(Reporter& reporter) {
    const TravelTimes times(reporter);
    return ratio(((times.*Parts) + ...), times.duty);
}

bool travels(const Plan& plan, Index resource) {
    return std::ranges::any_of(plan.suppliers(resource), [&](Index n) { return plan.resources[n].moves(); });
}

bool travels_and_rests(const Plan& plan, Index resource) {
    return travels(plan, resource) &&
           std::ranges::any_of(plan.suppliers(resource), [&](Index n) { return !plan.resources[n].breaks.empty(); });
}

bool may_carry(const Plan& plan, Index resource) {
    return travels(plan, resource) && plan.slots.place != none;
}

} // namespace

FigureList travel_figures() {
    using enum Quantity;
    using Times = TravelTimes;
    return {{{"travel_share", "Travelling", share, -1, "The share of duty time spent travelling."},
             share_of_travel<&Times::loaded, &Times::empty>,
             travels},
            {{"loaded_share", "Travelling loaded", share, 0, "The share of duty time spent travelling with a load."},
             share_of_travel<&Times::loaded>,
             may_carry},
            {{"empty_share", "Travelling empty", share, -1, "The share of duty time spent travelling without a load."},
             share_of_travel<&Times::empty>,
             travels},
            {{"standing_share", "In use at a place", share, 0, "The share of duty time in use, but not travelling."},
             share_of_travel<&Times::standing>,
             travels},
            {{"charging_share", "Charging or on a break", share, -1,
              "The share of duty time on breaks, without the way there."},
             share_of_travel<&Times::charging>,
             travels_and_rests},
            {{"idle_share", "Idle", share, 0, "The rest of duty time."}, share_of_travel<&Times::idle>, travels},
            {{"distance", "Metres travelled", number, -1, "By all units together."},
             [](Reporter& r) { return Times(r).metres; },
             travels}};
}

} // namespace takt::inline core
