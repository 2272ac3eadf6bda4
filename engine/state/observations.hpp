#pragma once

#include "engine/state/entities.hpp"
#include "engine/stats/tally.hpp"

namespace takt::inline core {

/// Waits or flow times of one type at one place.
struct alignas(64) Observations {
    /// `target` is `no_time` for a miss.
    void add(Tick duration, Tick target) {
        durations.add(duration);
        if (target != no_time)
            within_target += duration <= target ? 1 : 0;
    }

    void add(const Observations& other) {
        durations.add(other.durations);
        within_target += other.within_target;
    }

    Tally durations;
    std::int64_t within_target = 0;
};

/// Those of one place, for each type that has statistics of its own. Type 0 takes all others.
class ObservationsByType {
public:
    explicit ObservationsByType(const Plan& plan) : types_(plan.reported_types), all_(types_) {}

    Observations& operator[](Index type) { return all_[type < types_ ? type : 0]; }
    /// Those of one type, or with 0 of all.
    std::span<const Observations> of(Index type) const { return type == 0 ? all_ : std::span(&all_[type], 1); }

    void clear() {
        for (Observations& seen : all_) {
            seen.durations.clear();
            seen.within_target = 0;
        }
    }

    std::size_t bytes() const {
        std::size_t total = bytes_of(all_);
        for (const Observations& seen : all_)
            total += seen.durations.bytes();
        return total;
    }

private:
    Index types_;
    std::vector<Observations> all_;
};

} // namespace takt::inline core
