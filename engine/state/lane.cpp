#include "engine/state/lane.hpp"

#include <queue>

namespace takt::inline core {

Index Lane::head_of_both(const Entities& all) const {
    return first_ != none && is_before(all, first_, heap_[0]) ? first_ : heap_[0];
}

void Lane::insert_among_others(Entities& all, Entity& entity) {
    if (!is_before(all, entity.index, last_))
        return append(all, entity);
    ++size_;
    if (is_before(all, entity.index, first_)) {
        entity.previous = none;
        entity.next = first_;
        first_ = all[first_].previous = entity.index;
    } else {
        entity.previous = in_heap;
        heap_.push_back(entity.index);
        sift(all, in_heap_++, entity.index);
    }
}

void Lane::sort_again(Entities& all) {
    std::vector<Index> members;
    members.reserve(size_);
    for_each(all, [&](const Entity& entity) { members.push_back(entity.index); });
    size_ = in_heap_ = 0;
    first_ = last_ = none;
    heap_.clear();
    for (const Index e : members)
        insert(all, all[e]);
}

void Lane::remove_from_heap(Entities& all, Index position) {
    const Index last = heap_.back();
    heap_.pop_back();
    if (position < --in_heap_)
        sift(all, position, last);
}

/// Puts `e` into the hole at `position`, or as far up or down from there as it belongs.
void Lane::sift(Entities& all, Index position, Index e) {
    const auto fill_with = [&](Index entity) {
        heap_[position] = entity;
        all[entity].next = position;
    };
    for (; position > 0 && is_before(all, e, heap_[(position - 1) / 2]); position = (position - 1) / 2)
        fill_with(heap_[(position - 1) / 2]);
    for (Index child = 2 * position + 1; child < heap_.size(); child = 2 * position + 1) {
        if (child + 1 < heap_.size() && is_before(all, heap_[child + 1], heap_[child]))
            ++child;
        if (!is_before(all, heap_[child], e))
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
    const auto later = [&](Index a, Index b) { return is_before(all, heap_[b], heap_[a]); };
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
