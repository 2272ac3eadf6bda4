#pragma once

#include "engine/expression/evaluate.hpp"
#include "engine/random/durations.hpp"
#include "engine/state/entities.hpp"

namespace takt::inline core {

/// How far each field of a run has got with its random numbers and its sequences. All but `turns` are by stream.
struct Draws {
    /// Goes back to the beginning, of this replication.
    void seed(const Plan& plan, std::int64_t replication) {
        streams.clear();
        for (const std::uint64_t key : plan.stream_keys)
            streams.emplace_back(plan.outline.model.run.seed, replication, key);
        durations.assign(streams.size(), {});
        redraws.assign(streams.size(), {});
        turns.assign(plan.sequences, 0);
    }

    std::size_t bytes() const { return bytes_of(streams) + bytes_of(durations) + bytes_of(redraws) + bytes_of(turns); }

    std::vector<Durations> durations;
    std::vector<Stream> streams;
    std::vector<Redraws> redraws;
    std::vector<Index> turns;
};

} // namespace takt::inline core
