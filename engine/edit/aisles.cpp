#include "engine/edit/aisles.hpp"

#include "engine/floor/geometry.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

/// Positions are rounded, so a point on a slanting path lies a little beside it.
constexpr double hairs_breadth = 0.005;

std::optional<Segment> segment_of(const FloorPath& path, const Places& places) {
    const auto from = places.find(path.from), to = places.find(path.to);
    if (from == places.end() || to == places.end())
        return std::nullopt;
    return Segment{from->second, to->second};
}

bool lies_on(const Segment& segment, Position point) {
    return distance_to_segment(segment, point) < hairs_breadth;
}

std::vector<FloorPath> paths_at(const Floor& floor, const std::string& place) {
    std::vector<FloorPath> found;
    std::ranges::copy_if(floor.paths, std::back_inserter(found),
                         [&](const FloorPath& path) { return path.from == place || path.to == place; });
    return found;
}

const std::string& other_end(const FloorPath& path, const std::string& place) {
    return path.from == place ? path.to : path.from;
}

/// An aisle is a path that ends at no block.
std::optional<Position> nearest_on_an_aisle(const Model& model, const std::string& place) {
    Names blocks{place};
    for (const Block& block : model.blocks)
        blocks.insert({block.name, end_of_line(block.name)});
    const Places places = all_places(model.floor);
    const Position from = places.at(place);
    std::optional<Position> nearest;
    for (const FloorPath& path : model.floor.paths) {
        const auto segment = segment_of(path, places);
        if (!segment || blocks.contains(path.from) || blocks.contains(path.to))
            continue;
        if (const Position at = nearest_on(*segment, from);
            !nearest || metres_between(at, from) < metres_between(*nearest, from))
            nearest = at;
    }
    return nearest;
}

void link_places(Floor& floor, const std::string& from, const std::string& to, bool one_way) {
    if (from == to)
        return;
    std::erase_if(floor.paths,
                  [&](const FloorPath& old) { return std::minmax(old.from, old.to) == std::minmax(from, to); });
    if (std::ssize(floor.paths) >= limits::paths)
        throw InputError(fmt::format("A floor can have {} paths.", limits::paths));
    floor.paths.push_back({from, to, one_way});
}

/// Makes the place a stop on each path that runs over it.
void part_paths(Floor& floor, const Places& places, const std::string& place, Position at) {
    for (std::size_t n = floor.paths.size(); n-- > 0;) {
        FloorPath& path = floor.paths[n];
        if (const auto segment = segment_of(path, places);
            segment && path.from != place && path.to != place && lies_on(*segment, at)) {
            FloorPath rest{place, std::exchange(path.to, place), path.one_way};
            floor.paths.push_back(std::move(rest));
        }
    }
}

} // namespace

bool is_unnamed_point(std::string_view place) {
    constexpr std::string_view word = "Point ";
    return place.starts_with(word) && place.find_first_not_of("0123456789", word.size()) == std::string_view::npos;
}

std::string point_at(Model& model, Position at) {
    Floor& floor = model.floor;
    const Places places = all_places(floor);
    const auto there = std::ranges::find_if(
        places, [&](const auto& place) { return metres_between(place.second, at) < hairs_breadth; });
    std::string name;
    if (there != places.end()) {
        name = there->first;
    } else if (std::ssize(floor.places) < limits::places) {
        Names taken = names_in(model);
        taken.insert_range(std::views::keys(places));
        name = fresh_name(taken, "Point 1");
        floor.places[name] = on_the_millimetre(at);
    } else {
        throw InputError(fmt::format("A floor can have {} places.", limits::places));
    }
    part_paths(floor, places, name, at);
    return name;
}

void add_path(Model& model, Position from, Position to, bool one_way) {
    const Segment drawn{from, to};
    const Places places = all_places(model.floor);
    std::vector<Position> stops{from, to};
    for (const auto& [name, at] : places)
        if (lies_on(drawn, at))
            stops.push_back(at);
    for (const FloorPath& path : model.floor.paths)
        if (const auto segment = segment_of(path, places))
            if (const auto crossing = crossing_of(drawn, *segment))
                stops.push_back(*crossing);
    std::ranges::stable_sort(stops, {}, [&](Position stop) { return metres_between(from, stop); });
    std::vector<std::string> names;
    names.reserve(stops.size());
    for (const Position stop : stops)
        names.push_back(point_at(model, stop));
    for (std::size_t n = 1; n < names.size(); ++n)
        link_places(model.floor, names[n - 1], names[n], one_way);
}

void join_to_aisle(Model& model, const std::string& place) {
    if (const auto nearest = nearest_on_an_aisle(model, place))
        link_places(model.floor, place, point_at(model, *nearest), false);
}

bool leave_aisle(Model& model, const std::string& place) {
    const std::vector<FloorPath> paths = paths_at(model.floor, place);
    if (paths.size() != 1 || paths[0].one_way || !model.floor.places.contains(place))
        return false;
    const std::string& junction = other_end(paths[0], place);
    const auto at = model.floor.places.find(junction);
    const auto nearest = nearest_on_an_aisle(model, place);
    if (!nearest || at == model.floor.places.end() || metres_between(*nearest, at->second) > hairs_breadth)
        return false;
    std::erase(model.floor.paths, paths[0]);
    tidy_points(model, {junction});
    return true;
}

void tidy_points(Model& model, const Names& places) {
    Floor& floor = model.floor;
    const Names named = references_in(model);
    for (const std::string& place : places) {
        if (!is_unnamed_point(place) || named.contains(place) || model.block(place) || !floor.places.contains(place) ||
            floor.footprints.contains(place))
            continue;
        std::vector<FloorPath> paths = paths_at(floor, place);
        if (paths.size() == 2) {
            if (paths[0].to != place)
                std::swap(paths[0], paths[1]);
            const FloorPath through{other_end(paths[0], place), other_end(paths[1], place), paths[0].one_way};
            const bool leads_on = paths[0].to == place && paths[1].from == place;
            const auto segment = segment_of(through, all_places(floor));
            if (paths[1].one_way != through.one_way || (through.one_way && !leads_on) || !segment ||
                !lies_on(*segment, floor.places[place]))
                continue;
            std::ranges::replace(floor.paths, paths[0], through);
            std::erase(floor.paths, paths[1]);
        } else if (!paths.empty()) {
            continue;
        }
        floor.places.erase(place);
    }
}

} // namespace takt
