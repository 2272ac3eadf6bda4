#include "engine/state/ready_set.hpp"

#include <algorithm>

namespace takt::inline core {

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
    FewIndices found;
    for (const Lane& lane : lanes_)
        lane.gather_first(all, most, found);
    std::ranges::sort(found, [&](Index a, Index b) { return goes_before(all[a], all[b]); });
    found.resize(std::min(found.size(), most));
    return {found.begin(), found.end()};
}

} // namespace takt::inline core
