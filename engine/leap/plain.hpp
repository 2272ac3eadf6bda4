#pragma once

#include "engine/plan/plan.hpp"

namespace takt::inline core {

/// A leap looks at all of a station's servers for each entity, which is slower than the general loop beyond this.
inline constexpr std::uint32_t most_plain_servers = 128;

/// What a leap must know of a model that is made of plain stations alone.
///
/// A plain station is a first-in queue without limit that alone feeds a facility with fixed servers and nothing but a
/// time. Nothing refuses an entity, reads the run's state or lasts no time, and all entities have the same priority.
struct PlainModel {
    /// About the most arrivals and services in a tick.
    double pace = 0;
    std::vector<Index> generators;
    /// The queues that a generator reaches without a fork or a junction on the way, in that order.
    std::vector<Index> line_stations;
    bool has_delays = false;
    /// It sets attributes that nothing reads.
    bool skips_attributes = false;
};

/// Nothing if the model is not plain.
std::optional<PlainModel> as_plain_model(const Plan& plan);

} // namespace takt::inline core
