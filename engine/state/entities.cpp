#include "engine/state/entities.hpp"

#include "engine/model/limits.hpp"

namespace takt::inline core {

Entity& Entities::add_like(Index e) {
    Entity& twin = add();
    const Index place = twin.index;
    twin = all_[e];
    twin.index = place;
    twin.lane = twin.link = twin.batch = none;
    twin.holds_units = false;
    std::ranges::copy(slots_of(all_[e]), slots_of(twin).begin());
    return twin;
}

void Entities::grow() {
    // Room for the carriers of batches and the drafts of generators, beside the entities that count.
    constexpr std::size_t largest = limits::entities + limits::entities / 20;
    constexpr std::size_t most_in_cache = 4096;
    if (all_.size() == all_.capacity()) {
        if (all_.size() >= largest)
            throw std::length_error("entities");
        // The last step is from an eighth of the largest, so it needs little more than that, even beside other threads'
        // runs.
        std::size_t capacity = all_.size() >= largest / 8 ? largest : largest / 8;
        while (capacity < largest && capacity / 4 > std::max<std::size_t>(all_.size(), 16))
            capacity /= 4;
        all_.reserve(capacity);
        slots_.reserve(capacity * layout_.count);
    }
    first_free_ = static_cast<Index>(all_.size());
    all_.emplace_back();
    slots_.resize(all_.size() * layout_.count);
    is_large_ = all_.size() > most_in_cache;
}

} // namespace takt::inline core
