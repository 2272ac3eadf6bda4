#pragma once

#include "engine/model/model.hpp"

// Each seed gives a model. Times come from few whole numbers as often as from draws, so there are many ties.
namespace takt::test {

/// Generators, plain stations, delays and sinks: in lines, with forks and loops, or on routes.
Model random_plain_model(std::uint64_t seed);

/// Every kind of block and every feature, with no loop. The arrivals stop, and in the end everybody has left.
Model random_mixed_model(std::uint64_t seed);

} // namespace takt::test
