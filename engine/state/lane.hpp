#pragma once

#include "engine/state/entities.hpp"

#include <boost/container/small_vector.hpp>

namespace takt::inline core {

using FewIndices = boost::container::small_vector<Index, 8>;

/// The order of a lane. After the `rank` come so many further ones, which lie in the entities' slots.
inline bool goes_before(const Entities& all, const Entity& a, const Entity& b, Index further_ranks = 0) {
    if (a.rank != b.rank)
        return a.rank < b.rank;
    for (Index slot = all.layout().further_ranks; further_ranks > 0; --further_ranks, ++slot)
        if (all.slot(a, slot) != all.slot(b, slot))
            return all.slot(a, slot) < all.slot(b, slot);
    return a.since != b.since ? a.since < b.since : a.order < b.order;
}

/// Entities in the order of `goes_before`. An entity can be in one lane at a time.
///
/// Most come in order and join either end of a list in constant time. The others go into a binary heap.
class Lane {
public:
    explicit Lane(Index further_ranks = 0) : further_ranks_(further_ranks) {}

    Index size() const { return size_; }
    bool empty() const { return size_ == 0; }

    [[gnu::always_inline]] Index head(const Entities& all) const {
        assert(!empty());
        if (in_heap_ == 0) [[likely]]
            return first_;
        return head_of_both(all);
    }

    void insert(Entities& all, Entity& entity) {
        if (last_ == none)
            append(all, entity);
        else
            insert_among_others(all, entity);
    }

    /// Quicker for one that has waited the shortest, and has the highest `order`.
    void insert_newest(Entities& all, Entity& entity) {
        if (last_ == none || (further_ranks_ == 0 && entity.rank >= all[last_].rank))
            append(all, entity);
        else
            insert_among_others(all, entity);
    }

    void remove(Entities& all, const Entity& entity) {
        assert(!empty());
        --size_;
        if (entity.previous == in_heap) [[unlikely]]
            return remove_from_heap(all, entity.next);
        (entity.previous == none ? first_ : all[entity.previous].next) = entity.next;
        (entity.next == none ? last_ : all[entity.next].previous) = entity.previous;
    }

    /// All came in order, so the heap is empty.
    bool is_list() const { return in_heap_ == 0; }
    Entity& take_first_of_list(Entities& all) {
        assert(is_list() && !empty());
        --size_;
        Entity& first = all[first_];
        first_ = first.next;
        (first_ == none ? last_ : all[first_].previous) = none;
        return first;
    }

    /// In no particular order.
    template <class Visit>
    void for_each(const Entities& all, Visit visit) const {
        for (Index e = first_; e != none; e = all[e].next)
            visit(all[e]);
        for (const Index e : heap_)
            visit(all[e]);
    }

    /// Adds entities among which are the first `most`.
    void gather_first(const Entities& all, std::size_t most, FewIndices& into) const;
    /// To be called after the ranks of those in it have changed.
    void sort_again(Entities& all);

    bool is_before(const Entities& all, Index a, Index b) const {
        return goes_before(all, all[a], all[b], further_ranks_);
    }

private:
    /// In place of an entity's `previous`.
    static constexpr Index in_heap = none - 1;

    void append(Entities& all, Entity& entity) {
        ++size_;
        entity.previous = last_;
        entity.next = none;
        (last_ == none ? first_ : all[last_].next) = entity.index;
        last_ = entity.index;
    }

    Index head_of_both(const Entities& all) const;
    void insert_among_others(Entities& all, Entity& entity);
    void remove_from_heap(Entities& all, Index position);
    void sift(Entities& all, Index position, Index e);

    Index size_ = 0;
    Index first_ = none;
    Index last_ = none;
    /// The size of `heap_`, which takes longer to ask for.
    Index in_heap_ = 0;
    Index further_ranks_;
    std::vector<Index> heap_;
};

} // namespace takt::inline core
