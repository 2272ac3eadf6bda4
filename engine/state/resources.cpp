#include "engine/state/resources.hpp"

namespace takt::inline core {

std::int64_t Holdings::count(const Entity& entity, Index resource) const {
    const std::span<const Units> all = of(entity);
    const auto found = std::ranges::find(all, resource, &Units::resource);
    return found == all.end() ? 0 : found->count;
}

void Holdings::add(Entity& entity, Units units) {
    assert(count(entity, units.resource) + units.count >= 0);
    if (entity.index >= by_entity_.size())
        by_entity_.resize(entity.index + 1);
    std::vector<Units>& all = by_entity_[entity.index];
    const auto place = std::ranges::lower_bound(all, units.resource, {}, &Units::resource);
    if (place == all.end() || place->resource != units.resource)
        all.insert(place, units);
    else if (place->count + units.count == 0)
        all.erase(place);
    else
        place->count += units.count;
    entity.holds_units = !all.empty();
}

void Holdings::hand_over(Entity& from, Entity& to) {
    if (std::exchange(from.holds_units, false))
        for (const Units units : std::exchange(by_entity_[from.index], {}))
            add(to, units);
}

} // namespace takt::inline core
