#include "engine/state/lane.hpp"

#include <queue>

namespace takt::inline core {

void Lane::insert_in_heap(Entities& all, Index e) {
    all[e].previous = in_heap;
    heap_.push_back(e);
    sift(all, static_cast<Index>(heap_.size() - 1), e);
}

void Lane::remove_from_heap(Entities& all, Index position) {
    const Index last = heap_.back();
    heap_.pop_back();
    if (position < heap_.size())
        sift(all, position, last);
}

/// Puts `e` into the hole at `position`, or as far up or down from there as it belongs.
void Lane::sift(Entities& all, Index position, Index e) {
    const auto fill_with = [&](Index entity) {
        heap_[position] = entity;
        all[entity].next = position;
    };
    for (; position > 0 && goes_before(all[e], all[heap_[(position - 1) / 2]]); position = (position - 1) / 2)
        fill_with(heap_[(position - 1) / 2]);
    for (Index child = 2 * position + 1; child < heap_.size(); child = 2 * position + 1) {
        if (child + 1 < heap_.size() && goes_before(all[heap_[child + 1]], all[heap_[child]]))
            ++child;
        if (!goes_before(all[heap_[child]], all[e]))
            break;
        fill_with(heap_[child]);
        position = child;
    }
    fill_with(e);
}

void Lane::gather_first(const Entities& all, std::size_t most, FewIndices& into) const {
    std::size_t taken = 0;
    for (Index e = first_; e != none && taken++ < most; e = all[e].next)
        into.push_back(e);
    const auto later = [&](Index a, Index b) { return goes_before(all[heap_[b]], all[heap_[a]]); };
    std::priority_queue<Index, FewIndices, decltype(later)> frontier(later);
    if (!heap_.empty())
        frontier.push(0);
    for (taken = 0; !frontier.empty() && taken < most; ++taken) {
        const Index position = frontier.top();
        frontier.pop();
        into.push_back(heap_[position]);
        for (const Index child : {2 * position + 1, 2 * position + 2})
            if (child < heap_.size())
                frontier.push(child);
    }
}

} // namespace takt::inline core
