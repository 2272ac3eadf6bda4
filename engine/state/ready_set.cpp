#include "engine/state/ready_set.hpp"

#include <algorithm>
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

void Lane::gather_first(const Entities& all, std::size_t most, std::vector<Index>& into) const {
    std::size_t taken = 0;
    for (Index e = first_; e != none && taken++ < most; e = all[e].next)
        into.push_back(e);
    const auto later = [&](Index a, Index b) { return goes_before(all[heap_[b]], all[heap_[a]]); };
    std::priority_queue<Index, std::vector<Index>, decltype(later)> frontier(later);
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

Index ReadySet::lane_for(const Lane::Key& key) {
    while (lanes_.size() > 8 && lanes_.back().size == 0)
        lanes_.pop_back();
    auto found = std::ranges::find(lanes_, key, &Lane::key);
    if (found == lanes_.end())
        found = std::ranges::find(lanes_, 0, &Lane::size);
    if (found == lanes_.end())
        found = lanes_.emplace(found);
    found->key = key;
    return static_cast<Index>(found - lanes_.begin());
}

std::vector<Index> ReadySet::first(const Entities& all, std::size_t most) const {
    std::vector<Index> found;
    for (const Lane& lane : lanes_)
        lane.gather_first(all, most, found);
    std::ranges::sort(found, [&](Index a, Index b) { return goes_before(all[a], all[b]); });
    found.resize(std::min(found.size(), most));
    return found;
}

} // namespace takt::inline core
