#pragma once

#include "engine/state/entity.hpp"

namespace takt::inline core {

/// Ready entities that any link would treat alike, in the order in which they are offered.
///
/// Most come in order and join either end of a list in constant time. The others go into a binary heap.
class Lane {
public:
    struct Key {
        /// The bound link, or the next stop of the route.
        Index way = none;
        /// A bit for each of the node's tests.
        std::uint32_t tests = 0;
        double priority = 0;

        bool operator==(const Key&) const = default;
    };

    /// The lane must not be empty.
    Index head(const Entities& all) const {
        return heap_.empty() || (first_ != none && goes_before(all[first_], all[heap_[0]])) ? first_ : heap_[0];
    }

    void insert(Entities& all, Index e) {
        ++size;
        if (last_ == none || !goes_before(all[e], all[last_]))
            link(all, last_, e, none);
        else if (goes_before(all[e], all[first_]))
            link(all, none, e, first_);
        else
            insert_in_heap(all, e);
    }

    void remove(Entities& all, Index e) {
        --size;
        const Entity& entity = all[e];
        if (entity.previous == in_heap)
            return remove_from_heap(all, entity.next);
        (entity.previous == none ? first_ : all[entity.previous].next) = entity.next;
        (entity.next == none ? last_ : all[entity.next].previous) = entity.previous;
    }

    /// In no particular order.
    template <class Visit>
    void for_each(const Entities& all, Visit visit) const {
        for (Index e = first_; e != none; e = all[e].next)
            visit(e);
        for (const Index e : heap_)
            visit(e);
    }

    /// Adds entities among which are the first `most`.
    void gather_first(const Entities& all, std::size_t most, std::vector<Index>& into) const;

    void clear() {
        first_ = last_ = none;
        size = 0;
        heap_.clear();
    }

    Key key;
    std::int64_t size = 0;

private:
    static constexpr Index in_heap = none - 1;

    void link(Entities& all, Index previous, Index e, Index next) {
        all[e].previous = previous;
        all[e].next = next;
        (previous == none ? first_ : all[previous].next) = e;
        (next == none ? last_ : all[next].previous) = e;
    }

    void insert_in_heap(Entities& all, Index e);
    void remove_from_heap(Entities& all, Index position);
    void sift(Entities& all, Index position, Index e);

    Index first_ = none;
    Index last_ = none;
    std::vector<Index> heap_;
};

/// The entities that are ready to leave a node. Only the head of each lane need be asked whether it can.
class ReadySet {
public:
    std::int64_t size() const { return size_; }
    /// Some may be empty.
    const std::vector<Lane>& lanes() const { return lanes_; }

    Index lane_for(const Lane::Key& key);

    void insert(Entities& all, Index e, Index lane) {
        ++size_;
        all[e].lane = lane;
        lanes_[lane].insert(all, e);
    }

    void remove(Entities& all, Index e) {
        --size_;
        lanes_[all[e].lane].remove(all, e);
        all[e].lane = none;
    }

    template <class Visit>
    void for_each(const Entities& all, Visit visit) const {
        for (const Lane& lane : lanes_)
            lane.for_each(all, visit);
    }

    /// In the order in which they are offered.
    std::vector<Index> first(const Entities& all, std::size_t most) const;

    void clear() {
        size_ = 0;
        lanes_.resize(1);
        lanes_[0].clear();
    }

private:
    std::int64_t size_ = 0;
    std::vector<Lane> lanes_{1};
};

} // namespace takt::inline core
