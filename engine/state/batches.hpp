#pragma once

#include "engine/state/entities.hpp"

#include <boost/container/small_vector.hpp>

namespace takt::inline core {

/// What a carrier holds: the entity that moves in place of a batch's members.
struct Batch {
    std::vector<Index> members;
    /// What its members have in common.
    std::uint64_t key = 0;
    /// The step that lay before the carrier when it was opened.
    Index first_step = 0;
    bool has_taken_steps = false;
    /// The most members that it takes, and the fewest with which it leaves.
    std::int64_t size = 0;
    std::int64_t least = 0;
};

class Batches {
public:
    Batch& of(const Entity& carrier) { return assert(carrier.is_batch()), all_[carrier.batch]; }
    const Batch& of(const Entity& carrier) const { return assert(carrier.is_batch()), all_[carrier.batch]; }
    /// 1 for a single entity.
    std::int64_t size_of(const Entity& entity) const { return entity.is_batch() ? std::ssize(of(entity).members) : 1; }

    void open(Entity& carrier, std::uint64_t key) {
        if (free_.empty()) {
            free_.push_back(static_cast<Index>(all_.size()));
            all_.emplace_back();
        }
        carrier.batch = free_.back();
        free_.pop_back();
        of(carrier).key = key;
        of(carrier).first_step = carrier.step;
        of(carrier).has_taken_steps = false;
    }

    /// The carrier leaves the pool.
    void dissolve(Entities& entities, Entity& carrier) {
        of(carrier).members.clear();
        free_.push_back(carrier.batch);
        entities.remove(carrier);
    }

    /// The entity and all that it carries, however deeply they are packed, each carrier before its members.
    boost::container::small_vector<Index, 16> with_contents(const Entities& entities, const Entity& entity) const {
        boost::container::small_vector<Index, 16> found;
        for (boost::container::small_vector<Index, 16> packed{entity.index}; !packed.empty();) {
            const Entity& next = entities[found.emplace_back(packed.back())];
            packed.pop_back();
            if (next.is_batch())
                packed.insert(packed.end(), of(next).members.rbegin(), of(next).members.rend());
        }
        return found;
    }

    std::size_t bytes() const {
        std::size_t total = bytes_of(all_) + bytes_of(free_);
        for (const Batch& batch : all_)
            total += bytes_of(batch.members);
        return total;
    }

private:
    std::vector<Batch> all_;
    std::vector<Index> free_;
};

} // namespace takt::inline core
