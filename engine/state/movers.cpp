#include "engine/state/movers.hpp"

namespace takt::inline core {

Fleet::Mover Fleet::operator[](Index unit) const {
    if (unit < movers_.size())
        return movers_[unit];
    return {.last = {resource_, static_cast<int>(unit), home_, home_}};
}

Fleet::Mover& Fleet::mover(Index unit) {
    while (movers_.size() <= unit)
        movers_.push_back((*this)[static_cast<Index>(movers_.size())]);
    return movers_[unit];
}

const Journey& Fleet::send(Index unit, int to, Tick duration, Errand errand, Tick now) {
    Mover& own = mover(unit);
    own.before = own.journey_at(now);
    Journey& journey = own.last;
    journey.from = journey.to < 0 ? to : journey.to;
    journey.to = to;
    journey.departs = std::max(journey.arrives, now);
    journey.arrives = std::min(journey.departs + duration, never);
    own.errand = errand;
    begun_[std::to_underlying(errand)] += journey.arrives - journey.departs;
    return journey;
}

TickSum Fleet::ahead(Errand errand, Tick now) const {
    TickSum sum = 0;
    for (const Mover& one : movers_)
        sum += one.errand == errand ? std::max<Tick>(one.last.arrives - now, 0) : 0;
    return sum;
}

void Fleet::clear_statistics(Tick now) {
    for (const Errand errand : errands)
        begun_[std::to_underlying(errand)] = ahead(errand, now);
}

Movers::Movers(const Plan& plan) : coming(plan.slots.place == none ? 0 : plan.size()) {
    if (std::ranges::any_of(plan.resources, &ResourcePlan::moves))
        for (const ResourcePlan& resource : plan.resources)
            fleets.emplace_back(static_cast<Index>(fleets.size()), resource.home);
}

void Movers::clear_statistics(Tick now) {
    for (Fleet& fleet : fleets)
        fleet.clear_statistics(now);
    traffic.clear();
}

std::size_t Movers::bytes() const {
    std::size_t total = coming.size() * sizeof(std::int64_t) + traffic.size() * sizeof(Traffic);
    for (const Fleet& fleet : fleets)
        total += fleet.bytes();
    return total;
}

} // namespace takt::inline core
