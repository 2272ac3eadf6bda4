#pragma once

#include "engine/model/position.hpp"

#include <map>
#include <string>
#include <vector>

namespace takt {

struct FloorPath {
    std::string from;
    std::string to;
    bool one_way = false;

    bool operator==(const FloorPath&) const = default;
};

/// How large something is drawn, in metres. It changes no result.
struct Footprint {
    double width = 4;
    double depth = 3;
    /// In degrees, clockwise.
    double turn = 0;

    bool operator==(const Footprint&) const = default;
};

using Places = std::map<std::string, Position, std::less<>>;

/// Where things happen, to scale.
struct Floor {
    /// A picture of the hall, and the metres that it is wide.
    std::string image;
    double width = 0;
    Places places;
    std::vector<FloorPath> paths;
    /// The name of a table that gives the distances, in place of places and paths.
    std::string distances;
    /// By place.
    std::map<std::string, Footprint, std::less<>> footprints;
    /// By conveyor: its start, its corners and its end.
    std::map<std::string, std::vector<Position>, std::less<>> lines;

    bool empty() const { return *this == Floor(); }
    bool operator==(const Floor&) const = default;
};

} // namespace takt
