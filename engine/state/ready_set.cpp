#include "engine/state/ready_set.hpp"

#include <algorithm>

namespace takt::inline core {

Index ReadySet::lane_for(const Key& key) {
    while (keyed_.size() > 8 && keyed_.back().lane.empty())
        keyed_.pop_back();
    auto found = std::ranges::find(keyed_, key, &Keyed::key);
    if (found == keyed_.end())
        found = std::ranges::find_if(keyed_, &Lane::empty, &Keyed::lane);
    if (found == keyed_.end())
        found = keyed_.insert(found, {key, Lane(further_ranks_)});
    found->key = key;
    return static_cast<Index>(found - keyed_.begin());
}

std::vector<Index> ReadySet::first(const Entities& all, std::size_t most) const {
    FewIndices found;
    for_each_lane([&](const Lane& lane) { lane.gather_first(all, most, found); });
    std::ranges::sort(found, [&](Index a, Index b) { return is_before(all, all[a], all[b]); });
    found.resize(std::min(found.size(), most));
    return {found.begin(), found.end()};
}

void ReadySet::sort_again(Entities& all) {
    sole_.sort_again(all);
    for (Keyed& keyed : keyed_)
        keyed.lane.sort_again(all);
}

} // namespace takt::inline core
