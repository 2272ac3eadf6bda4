#pragma once

#include "engine/model/limits.hpp"
#include "engine/state/batches.hpp"
#include "engine/stats/level.hpp"

namespace takt::inline core {

/// Counts entities into the model and out of it, and knows which were split from which. Carriers do not count.
class Population {
public:
    /// Since the warm-up.
    struct Counts {
        std::int64_t created = 0, copies = 0, finished = 0, merged = 0;
    };

    std::int64_t alive() const { return alive_; }
    std::int64_t last_id() const { return last_id_; }
    const Counts& counts() const { return counts_; }
    /// An original and its copies count once.
    const Level& families() const { return families_; }
    /// The id of its original, or else its own.
    std::int64_t family_of(const Entities& all, const Entity& entity) const {
        return has_relatives(all, entity) ? relatives_[family_place(all, entity)].original : entity.id;
    }

    // These two throw std::length_error past the limit of entities.

    void add(Entity& entity, Tick now) {
        give_id(entity);
        entity.born = now;
        ++counts_.created;
        families_.add(1, now);
    }
    /// References to other entities may not outlast this call.
    Entity& add_copy(Entities& all, const Batches& batches, Index original);
    /// An entity that stands for a batch, and for now is like its first member.
    Entity& add_carrier(Entities& all, Index first);
    void remove_carrier(Entities& all, Batches& batches, Entity& carrier);

    void finish(Entities& all, Entity& entity, Tick now) { ++counts_.finished, remove(all, entity, now); }
    void merge(Entities& all, Entity& entity, Tick now) { ++counts_.merged, remove(all, entity, now); }

    /// Notes that an attribute has been set, in a model that splits.
    void stamp_write(Entities& all, const Entity& entity, Index attribute) {
        all.slot(entity, all.layout().write_stamps + attribute) = ++last_stamp_;
    }
    /// Of two of one family: later stamps were given since they parted.
    double stamp_of_parting(const Entity& one, const Entity& other) const;

    /// For a leap, which counts many at once. `area` is the sum of the times from their coming or going until `now`.
    void add_many(std::int64_t count, TickSum area, Tick now);
    void finish_many(std::int64_t count, TickSum area, Tick now);
    /// Returns the id before the first.
    std::int64_t take_ids(std::int64_t count) { return std::exchange(last_id_, last_id_ + count); }

    void clear_statistics(Tick now) {
        counts_ = {};
        families_.clear(now);
    }
    std::size_t bytes() const { return bytes_of(relatives_) + bytes_of(lineages_); }

private:
    struct Relatives {
        std::int64_t original;
        std::int64_t alive;
    };

    static bool has_relatives(const Entities& all, const Entity& entity) {
        return all.layout().family != none && !is_unset(all.slot(entity, all.layout().family));
    }
    static Index family_place(const Entities& all, const Entity& entity) {
        return static_cast<Index>(all.slot(entity, all.layout().family));
    }

    void give_id(Entity& entity) {
        if (alive_ == limits::entities) [[unlikely]]
            throw std::length_error("entities");
        ++alive_;
        entity.id = ++last_id_;
    }
    void remove(Entities& all, Entity& entity, Tick now) {
        assert(alive_ > 0 && !entity.is_batch() && !entity.holds_units);
        --alive_;
        if (!has_relatives(all, entity) || is_last_of_family(all, entity))
            families_.add(-1, now);
        all.remove(entity);
    }
    bool is_last_of_family(const Entities& all, const Entity& leaving);
    void forget_lineage(const Entity& entity);
    std::vector<double>& inherit_lineage(const Entity& heir, Index from);

    Level families_;
    std::int64_t alive_ = 0;
    std::int64_t last_id_ = 0;
    Counts counts_;
    std::vector<Relatives> relatives_;
    std::vector<Index> free_relatives_;
    /// By entity, the stamps at which it and the copies that it comes from were made. Only with `write_stamps`.
    std::vector<std::vector<double>> lineages_;
    double last_stamp_ = 0;
};

} // namespace takt::inline core
