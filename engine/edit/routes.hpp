#pragma once

#include "engine/model/model.hpp"

#include <functional>

// A `next` names steps by their positions, so it must follow when steps come, go or move.
namespace takt {

/// The positions, from 1, that a `next` spells out, as 3 in `if(chance(0.02), 3, step_number + 1)`.
std::vector<std::size_t> jumps_in(const std::string& next);

/// With each of those replaced.
std::string with_jumps_moved(std::string next, const std::function<std::size_t(std::size_t)>& moved);

/// Takes these blocks off the route. What led to a step that goes then leads to the one after it.
void remove_stops(std::vector<RouteStep>& route, const std::function<bool(const std::string&)>& is_removed);

/// Whether the block is a generator that names the type, or has it in its `mix`.
bool creates(const Block& block, const EntityType& type);

/// One move along a route. A block is empty for the route's beginning or end.
struct RouteLeg {
    enum class Sort : std::uint8_t { onward, skip, jump };

    std::string_view from;
    std::string_view to;
    Sort sort = Sort::onward;
    /// The position of the step that it leads to.
    std::size_t step = 0;
};

/// They point into the route. A run of steps that may be left out is skipped as a whole.
std::vector<RouteLeg> legs_of(const std::vector<RouteStep>& route);

} // namespace takt
