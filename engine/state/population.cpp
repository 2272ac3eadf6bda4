#include "engine/state/population.hpp"

namespace takt::inline core {

Entity& Population::add_copy(Entities& all, const Batches& batches, Index original) {
    if (!has_relatives(all, all[original])) {
        if (free_relatives_.empty()) {
            free_relatives_.push_back(static_cast<Index>(relatives_.size()));
            relatives_.emplace_back();
        }
        const Index place = free_relatives_.back();
        free_relatives_.pop_back();
        relatives_[place] = {all[original].id, 1};
        // A batch bears the id of its first member, who is thus the original.
        for (const Entity* bearer = &all[original]; bearer;
             bearer = bearer->is_batch() ? &all[batches.of(*bearer).members.front()] : nullptr)
            all.slot(*bearer, all.layout().family) = place;
    }
    Entity& copy = all.add_like(original);
    give_id(copy);
    ++counts_.copies;
    ++relatives_[family_place(all, copy)].alive;
    if (all.layout().write_stamps != none)
        inherit_lineage(copy, original).push_back(++last_stamp_);
    return copy;
}

Entity& Population::add_carrier(Entities& all, Index first) {
    Entity& carrier = all.add_like(first);
    if (all.layout().write_stamps != none)
        inherit_lineage(carrier, first);
    return carrier;
}

std::vector<double>& Population::inherit_lineage(const Entity& heir, Index from) {
    lineages_.resize(std::max<std::size_t>({lineages_.size(), heir.index + 1, from + 1}));
    return lineages_[heir.index] = lineages_[from];
}

double Population::stamp_of_parting(const Entity& one, const Entity& other) const {
    const auto lineage_of = [&](const Entity& entity) {
        return entity.index < lineages_.size() ? lineages_[entity.index] : std::span<const double>();
    };
    const std::span<const double> a = lineage_of(one);
    const std::span<const double> b = lineage_of(other);
    const auto [of_a, of_b] = std::ranges::mismatch(a, b);
    return std::min(of_a == a.end() ? last_stamp_ : *of_a, of_b == b.end() ? last_stamp_ : *of_b);
}

bool Population::is_last_of_family(const Entities& all, const Entity& leaving) {
    forget_lineage(leaving);
    const Index place = family_place(all, leaving);
    if (--relatives_[place].alive > 0)
        return false;
    free_relatives_.push_back(place);
    return true;
}

void Population::forget_lineage(const Entity& entity) {
    if (entity.index < lineages_.size())
        lineages_[entity.index].clear();
}

void Population::remove_carrier(Entities& all, Batches& batches, Entity& carrier) {
    forget_lineage(carrier);
    batches.dissolve(all, carrier);
}

void Population::add_many(std::int64_t count, TickSum area, Tick now) {
    alive_ += count;
    counts_.created += count;
    families_.add(count, now);
    families_.add_area(area);
}

void Population::finish_many(std::int64_t count, TickSum area, Tick now) {
    alive_ -= count;
    counts_.finished += count;
    families_.add(-count, now);
    families_.add_area(-area);
}

} // namespace takt::inline core
