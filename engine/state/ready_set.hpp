#pragma once

#include "engine/state/lane.hpp"

namespace takt::inline core {

/// The entities that are ready to leave a node. Those that any link would treat alike share a lane, so only its head
/// need be asked.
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
