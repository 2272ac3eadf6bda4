#pragma once

#include "engine/model/model.hpp"

// Each seed gives a model. Times come from few whole numbers as often as from draws, so there are many ties.
namespace takt::test {

/// Generators, plain stations, delays and sinks: in lines, with forks and loops, or on routes.
Model random_plain_model(std::uint64_t seed);

/// Every kind of block and every feature, with no loop. The arrivals stop, and in the end everybody has left.
Model random_mixed_model(std::uint64_t seed);

/// The same, and also gates, variables, routes, overflow links, queues of capacity 0, loops and supply on demand. It
/// has an end, and may deadlock before that. A few are not valid.
Model random_tangled_model(std::uint64_t seed);

/// The same with records, earlier waits, links from the back, shared servers and counts that read the entity.
Model random_waiting_model(std::uint64_t seed);

/// A tangled model on a floor, with conveyors and transports on its links, and staff and vehicles that travel.
Model random_moving_model(std::uint64_t seed);

/// Entities hold units, places and slots behind gates while they wait for each other. The arrivals stop, and only
/// the members of a batch can be left over.
Model random_risky_model(std::uint64_t seed);

/// One of the last three, with teams, breaks, the same unit again, numbers that read the entity, and seizes that
/// pre-empt.
Model with_people(Model model);

} // namespace takt::test
