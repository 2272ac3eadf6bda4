#pragma once

#include "engine/state/lane.hpp"

namespace takt::inline core {

/// The entities that are ready to leave a node. Those that any link would treat alike share a lane, so only its head
/// need be asked.
class ReadySet {
public:
    /// What the entities in a lane have in common.
    struct Key {
        /// The bound link, or the next stop of the route.
        Index way = none;
        /// A bit for each of the node's tests.
        std::uint32_t tests = 0;
        double priority = 0;
        /// Of those who may go in one load.
        std::uint64_t match = 0;

        bool operator==(const Key&) const = default;
    };

    /// The lane of a node that needs only one.
    static constexpr Index sole_lane = none - 1;

    explicit ReadySet(Index further_ranks) : sole_(further_ranks), further_ranks_(further_ranks) {}

    Index size() const { return size_; }
    bool empty() const { return size_ == 0; }

    Index lane_for(const Key& key);
    const Lane& lane(Index number) const { return number == sole_lane ? sole_ : keyed_[number].lane; }

    void insert(Entities& all, Entity& entity, Index lane) { count_in(entity, lane).insert(all, entity); }
    void insert_newest(Entities& all, Entity& entity, Index lane) { count_in(entity, lane).insert_newest(all, entity); }

    void remove(Entities& all, Entity& entity) {
        assert(entity.is_ready());
        --size_;
        changing(std::exchange(entity.lane, none)).remove(all, entity);
    }

    /// For a node with only the sole lane.
    bool is_one_list() const { return sole_.is_list(); }
    Entity& take_first_of_list(Entities& all) {
        --size_;
        Entity& first = sole_.take_first_of_list(all);
        first.lane = none;
        return first;
    }

    /// Those that are not empty.
    template <class Visit>
    void for_each_lane(Visit visit) const {
        if (!sole_.empty())
            visit(sole_);
        for (const Keyed& keyed : keyed_)
            if (!keyed.lane.empty())
                visit(keyed.lane);
    }

    template <class Visit>
    void for_each(const Entities& all, Visit visit) const {
        for_each_lane([&](const Lane& lane) { lane.for_each(all, visit); });
    }

    bool is_before(const Entities& all, const Entity& a, const Entity& b) const {
        return goes_before(all, a, b, further_ranks_);
    }
    /// In the order in which they are offered.
    std::vector<Index> first(const Entities& all, std::size_t most) const;
    /// To be called after the ranks of those in it have changed.
    void sort_again(Entities& all);

private:
    struct Keyed {
        Key key;
        Lane lane;
    };

    Lane& changing(Index number) { return number == sole_lane ? sole_ : keyed_[number].lane; }

    Lane& count_in(Entity& entity, Index lane) {
        assert(!entity.is_ready());
        ++size_;
        entity.lane = lane;
        return changing(lane);
    }

    Index size_ = 0;
    Lane sole_;
    Index further_ranks_;
    std::vector<Keyed> keyed_;
};

} // namespace takt::inline core
