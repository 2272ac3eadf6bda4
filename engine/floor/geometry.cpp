#include "engine/floor/geometry.hpp"

#include <cmath>

namespace takt {

double metres_between(Position from, Position to) {
    // Unlike `hypot`, this gives the same bits everywhere.
    const double across = to.x - from.x;
    const double down = to.y - from.y;
    return std::sqrt(across * across + down * down);
}

double length_of(std::span<const Position> line) {
    double metres = 0;
    for (std::size_t n = 1; n < line.size(); ++n)
        metres += metres_between(line[n - 1], line[n]);
    return metres;
}

std::optional<double> drawn_length(const Floor& floor, std::string_view conveyor) {
    const auto line = floor.lines.find(conveyor);
    if (line == floor.lines.end())
        return std::nullopt;
    // To the millimetre, so that the last bit of a corner cannot make room for one more item.
    return std::round(length_of(line->second) * 1000) / 1000;
}

std::string end_of_line(std::string_view conveyor) {
    return std::string(conveyor) + " (end)";
}

Places all_places(const Floor& floor) {
    Places places = floor.places;
    for (const auto& [conveyor, line] : floor.lines) {
        if (line.empty())
            continue;
        places[conveyor] = line.front();
        places[end_of_line(conveyor)] = line.back();
    }
    return places;
}

} // namespace takt
