#include "engine/edit/floor_plan.hpp"

#include "engine/data/cells.hpp"
#include "engine/edit/aisles.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/places.hpp"
#include "engine/edit/structure.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/problem.hpp"
#include "engine/plan/flattening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace takt {
namespace {

/// Of a conveyor whose length is neither typed nor drawn.
constexpr double usual_belt_metres = 10;

void refuse_if_crowded(const Floor& floor) {
    if (std::ssize(floor.places) > limits::places || std::ssize(floor.lines) > limits::places)
        throw InputError(fmt::format("A floor can have {} places.", limits::places));
}

void stand(Floor& floor, const Block& block, Position at, double belt_metres) {
    const Position half{belt_metres / 2, 0};
    if (block.kind == BlockKind::conveyor)
        floor.lines[block.name] = {on_the_millimetre(at - half), on_the_millimetre(at + half)};
    else
        floor.places[block.name] = on_the_millimetre(at);
    refuse_if_crowded(floor);
}

void drag_belt_ends(Floor& floor, const Names& moved, Position by) {
    constexpr double touching = 0.3;
    for (auto& [conveyor, line] : floor.lines) {
        const auto follows = [&](Position corner) {
            return std::ranges::any_of(moved, [&](const std::string& name) {
                const auto place = floor.places.find(name);
                return place != floor.places.end() && !is_unnamed_point(name) &&
                       covers(place->second, footprint_of(floor, name), corner, touching);
            });
        };
        const bool moves_whole = moved.contains(conveyor) || (follows(line.front()) && follows(line.back()));
        for (Position& corner : line)
            if (moves_whole || ((&corner == &line.front() || &corner == &line.back()) && follows(corner)))
                corner = on_the_millimetre(corner + by);
    }
}

bool is_linked(const Model& model, const std::string& from, const std::string& to) {
    return std::ranges::any_of(model.links, [&](const Link& link) { return link.from == from && link.to == to; });
}

std::string new_conveyor(Model& model, const std::string& from, const std::string& to) {
    const Block* before = model.block(from);
    const Position beside = before ? model.layout[from] + Position{card_size(before->kind).width + 50, 0} : Position();
    const std::string name = add_block(model, BlockKind::conveyor, free_position(model, BlockKind::conveyor, beside));
    const auto direct =
        std::ranges::find_if(model.links, [&](const Link& link) { return link.from == from && link.to == to; });
    if (direct != model.links.end()) {
        insert_on_link(model, static_cast<int>(direct - model.links.begin()), name);
        return name;
    }
    if (model.block(from))
        add_link(model, from, name);
    if (model.block(to))
        add_link(model, name, to);
    return name;
}

} // namespace

bool can_have_a_place(const Block& block) {
    return block.kind != BlockKind::transport && block.kind != BlockKind::component;
}

Model laid_flat(const Model& model) {
    if (is_flat(model))
        return model;
    Flattened flat = flatten(model);
    if (!flat.problems.empty())
        return model;
    return std::move(flat.model);
}

void draw_first_floor(Model& model) {
    constexpr double pixels_a_metre = 20;
    constexpr Position pitch{13, 8};
    const auto in_half_metres = [](double pixels) { return std::round(2 * pixels / pixels_a_metre) / 2; };
    Position in_a_copy;
    for (const auto& [name, corner] : model.layout)
        in_a_copy.y = std::max(in_a_copy.y, in_half_metres(corner.y));
    std::string copy;
    const Names tabled = place_names_in(model);
    for (const Model flat = laid_flat(model); const Block& block : flat.blocks) {
        // A block that a table of distances leaves out must go on having no place.
        if (!can_have_a_place(block) || block.fields.contains("place") ||
            (!model.floor.distances.empty() && !tabled.contains(block.name)))
            continue;
        Position at;
        if (const auto card = model.layout.find(block.name); card != model.layout.end()) {
            at = {in_half_metres(card->second.x + card_size(block.kind).width / 2), in_half_metres(card->second.y)};
        } else {
            const std::string own = block.name.substr(0, block.name.rfind('/'));
            in_a_copy =
                std::exchange(copy, own) == own ? in_a_copy + Position{pitch.x, 0} : Position{4, in_a_copy.y + pitch.y};
            at = in_a_copy;
        }
        // A typed length still counts, so a long belt need not cover its neighbours.
        stand(model.floor, block, at, usual_belt_metres);
    }
}

void put_on_floor(Model& model, const std::string& block, Position at) {
    const Model flat = laid_flat(model);
    if (const Block* found = flat.block(block)) {
        const std::string& typed = found->fields["length"].text;
        const std::string& value = flat.parameters.contains(typed) ? flat.parameters[typed].text : typed;
        stand(model.floor, *found, at, std::clamp(parse_number(value, '.').value_or(usual_belt_metres), 1.0, 1000.0));
    }
}

void take_off_floor(Model& model, const Selection& selection) {
    Floor& floor = model.floor;
    Names gone = selection.blocks;
    gone.insert(selection.points.begin(), selection.points.end());
    for (const std::string& block : selection.blocks)
        gone.insert(end_of_line(block));
    Names loose;
    std::vector<FloorPath> kept;
    for (int n = 0; const FloorPath& path : floor.paths) {
        if (selection.paths.contains(n++) || gone.contains(path.from) || gone.contains(path.to))
            loose.insert({path.from, path.to});
        else
            kept.push_back(path);
    }
    floor.paths = std::move(kept);
    for (const std::string& name : gone) {
        floor.places.erase(name);
        floor.footprints.erase(name);
        floor.lines.erase(name);
    }
    tidy_points(model, loose);
}

void move_on_floor(Model& model, const Names& places, Position by) {
    Floor& floor = model.floor;
    const bool rejoins = places.size() == 1 && model.block(*places.begin()) && leave_aisle(model, *places.begin());
    drag_belt_ends(floor, places, by);
    for (const std::string& name : places)
        if (const auto place = floor.places.find(name); place != floor.places.end())
            place->second = on_the_millimetre(place->second + by);
    if (rejoins)
        join_to_aisle(model, *places.begin());
    refuse_if_crowded(floor);
}

std::string draw_conveyor(Model& model, std::vector<Position> line, const std::string& chosen, const std::string& from,
                          const std::string& to) {
    const auto lacks_line = [&](const Block& block) {
        return block.kind == BlockKind::conveyor && !model.floor.lines.contains(block.name);
    };
    auto found = std::ranges::find_if(model.blocks,
                                      [&](const Block& block) { return lacks_line(block) && block.name == chosen; });
    if (found == model.blocks.end())
        found = std::ranges::find_if(model.blocks, [&](const Block& block) {
            return lacks_line(block) && (from.empty() ? !to.empty() : is_linked(model, from, block.name)) &&
                   (to.empty() || is_linked(model, block.name, to));
        });
    const std::string name = found == model.blocks.end() ? new_conveyor(model, from, to) : found->name;
    std::ranges::transform(line, line.begin(), on_the_millimetre);
    model.floor.places.erase(name);
    model.floor.lines[name] = std::move(line);
    refuse_if_crowded(model.floor);
    return name;
}

void scale_drawing(Floor& floor, double factor) {
    for (auto& [name, at] : floor.places)
        at = on_the_millimetre(at * factor);
    for (auto& [name, line] : floor.lines)
        for (Position& corner : line)
            corner = on_the_millimetre(corner * factor);
    for (auto& [name, footprint] : floor.footprints) {
        const Position size = on_the_millimetre(Position{footprint.width, footprint.depth} * factor);
        footprint = {size.x, size.y, footprint.turn};
    }
}

} // namespace takt
