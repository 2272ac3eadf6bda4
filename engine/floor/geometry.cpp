#include "engine/floor/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace takt {
namespace {

double dot_product(Position one, Position other) {
    return one.x * other.x + one.y * other.y;
}

double cross_product(Position one, Position other) {
    return one.x * other.y - one.y * other.x;
}

/// By how much the footprint, with a margin, would have to grow to reach a point that is so far from its middle.
double growth_to_reach(const Footprint& footprint, Position offset, double margin) {
    const double angle = footprint.turn * std::numbers::pi / 180;
    const Position along{std::cos(angle), std::sin(angle)};
    constexpr double never_zero = 1e-9;
    return std::max(std::abs(dot_product(along, offset)) / (footprint.width / 2 + margin + never_zero),
                    std::abs(cross_product(along, offset)) / (footprint.depth / 2 + margin + never_zero));
}

} // namespace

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

Position on_the_millimetre(Position at) {
    // Adding 0 turns -0 into 0.
    return {std::round(at.x * 1000) / 1000 + 0.0, std::round(at.y * 1000) / 1000 + 0.0};
}

Position nearest_on(const Segment& segment, Position point) {
    const Position along = segment.to - segment.from;
    if (along == Position())
        return segment.from;
    return segment.from +
           along * std::clamp(dot_product(point - segment.from, along) / dot_product(along, along), 0.0, 1.0);
}

double distance_to_segment(const Segment& segment, Position point) {
    return metres_between(nearest_on(segment, point), point);
}

std::optional<Position> crossing_of(const Segment& one, const Segment& other) {
    const Position first = one.to - one.from, second = other.to - other.from, apart = other.from - one.from;
    const double area = cross_product(first, second);
    // Rounded corners make lines that run along each other differ a little.
    if (std::abs(area) <= 1e-3 * metres_between({}, first) * metres_between({}, second))
        return std::nullopt;
    const double along_one = cross_product(apart, second) / area, along_other = cross_product(apart, first) / area;
    if (std::min(along_one, along_other) < 0 || std::max(along_one, along_other) > 1)
        return std::nullopt;
    return one.from + first * along_one;
}

Footprint footprint_of(const Floor& floor, std::string_view place) {
    const auto found = floor.footprints.find(place);
    return found == floor.footprints.end() ? Footprint() : found->second;
}

bool covers(Position middle, const Footprint& footprint, Position point, double margin) {
    return growth_to_reach(footprint, point - middle, margin) <= 1;
}

Position way_out(Position middle, const Footprint& footprint, Position toward, double margin) {
    return middle + (toward - middle) * (1 / std::max(1.0, growth_to_reach(footprint, toward - middle, margin)));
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
