#pragma once

#include "engine/state/entity.hpp"

#include <boost/container/small_vector.hpp>

namespace takt::inline core {

using FewIndices = boost::container::small_vector<Index, 8>;

/// Entities in the order of `goes_before`. An entity can be in one lane at a time.
///
/// Most come in order and join either end of a list in constant time. The others go into a binary heap.
class Lane {
public:
    /// What the entities in a lane of a ReadySet have in common.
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
    void gather_first(const Entities& all, std::size_t most, FewIndices& into) const;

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

} // namespace takt::inline core
