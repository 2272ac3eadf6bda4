#include "engine/state/staff.hpp"

namespace takt::inline core {

Staff::Staff(const Plan& plan) {
    for (const ResourcePlan& resource : plan.resources)
        rosters_.emplace_back(resource.is_numbered).idle.resize(resource.members.size());
}

Grants& Staff::grants(const Taker& taker) {
    if (taker.use == Taker::repair)
        return by_repair_[{taker.node, taker.holder}];
    if (taker.holder >= by_entity_.size())
        by_entity_.resize(taker.holder + 1);
    return by_entity_[taker.holder][taker.use];
}

std::size_t Staff::bytes() const {
    std::size_t total = bytes_of(rosters_) + bytes_of(loans) + bytes_of(by_entity_) +
                        (by_entity_.size() + by_repair_.size()) * sizeof(Grant);
    for (const Roster& roster : rosters_)
        total += bytes_of(roster.units);
    return total;
}

} // namespace takt::inline core
