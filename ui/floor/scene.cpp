#include "ui/floor/scene.hpp"

#include "engine/edit/floor_plan.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/model/kinds.hpp"
#include "engine/run/preview.hpp"
#include "ui/panels/plots.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_map>

namespace takt::ui {
namespace {

QString belt_length(const Model& model, const Block* block, const Track& track) {
    if (!block || !block->fields.contains("length"))
        return brief_number(track.length()) + " m";
    const Preview typed = preview(model, block->fields["length"].text, false, 1);
    return typed.form == Preview::Form::constant ? brief_number(typed.mean) + " m" : QString();
}

} // namespace

QRectF Site::inside() const {
    if (std::fmod(footprint.turn, 90) == 0)
        return box();
    const double half = 0.38 * std::min(footprint.width, footprint.depth);
    return {at - QPointF(half, half), at + QPointF(half, half)};
}

FloorScene::FloorScene(const Model& written) {
    const Model model = laid_flat(written);
    const Floor& floor = model.floor;
    const Ways ways(floor);
    for (const auto& [name, at] : all_places(floor))
        sites_.push_back({name, floor.footprints.contains(name) ? Site::Sort::zone : Site::Sort::point, as_point(at),
                          footprint_of(floor, name)});
    for (const auto& [conveyor, line] : floor.lines) {
        QPolygonF corners;
        std::ranges::transform(line, std::back_inserter(corners), as_point);
        const Track track(corners);
        belts_.push_back({conveyor, track, belt_length(model, model.block(conveyor), track)});
        for (const std::string& end : {conveyor, end_of_line(conveyor)}) {
            sites_[ways.find(end)].sort = Site::Sort::belt_end;
            sites_[ways.find(end)].block = conveyor;
        }
    }
    for (const auto& [number, path] : std::views::enumerate(floor.paths))
        if (const int from = ways.find(path.from), to = ways.find(path.to);
            from != Ways::nowhere && to != Ways::nowhere)
            aisles_.push_back({static_cast<int>(number), from, to, path.one_way});
    for (const auto& [name, cutoff] : cut_off_places(floor))
        sites_[ways.find(name)].cutoff = cutoff;
    seat_blocks(model, ways);

    for (const Site& site : sites_)
        bounds_ |= site.box().adjusted(-1, -1, 1, 1);
    for (const Belt& belt : belts_)
        bounds_ |= belt.track.corners().boundingRect().adjusted(-1, -1, 1, 1);
    find_docks();
}

void FloorScene::seat_blocks(const Model& model, const Ways& ways) {
    std::unordered_map<std::string_view, int> places;
    // A place belongs to the block of its name before any other.
    for (const bool by_name : {true, false}) {
        for (const Block& block : model.blocks) {
            const int place = ways.place_of(block);
            if (place == Ways::nowhere || (ways.name(place) == block.name) != by_name)
                continue;
            places[block.name] = place;
            if (Site& site = sites_[place]; site.block.empty()) {
                site.sort = Site::Sort::station;
                site.block = block.name;
                site.kind = block.kind;
                site.icon = block.fields["icon"].text;
            } else if (site.block != block.name) {
                site.guests.push_back(block.name);
            }
        }
    }
    std::unordered_map<std::string_view, int> fed;
    for (const Link& link : model.links)
        if (const auto place = places.find(link.to); link.on == LinkRole::ordinary && place != places.end())
            fed.try_emplace(link.from, place->second);
    for (const Block& block : model.blocks) {
        if (places.contains(block.name) || !can_have_a_place(block))
            continue;
        unplaced_.push_back({block.name, block.kind});
        if (const auto host = fed.find(block.name);
            host != fed.end() && (block.kind == BlockKind::queue || block.kind == BlockKind::batch))
            sites_[host->second].guests.push_back(block.name);
    }
}

void FloorScene::find_docks() {
    constexpr double clearance = 0.8;
    std::vector<std::optional<QPointF>> neighbours(sites_.size());
    for (const Aisle& aisle : aisles_ | std::views::reverse) {
        neighbours[aisle.from] = sites_[aisle.to].at;
        neighbours[aisle.to] = sites_[aisle.from].at;
    }
    for (const auto& [site, neighbour] : std::views::zip(sites_, neighbours)) {
        site.dock = site.at;
        site.is_served_from_above = neighbour && neighbour->y() < site.box().top();
        if (site.sort != Site::Sort::station)
            continue;
        // With no path to say otherwise, it is served from the side that faces the middle of the floor.
        const double far = site.box().height();
        const QPointF toward = neighbour.value_or(
            site.at + QPointF(0, site.at.y() <= bounds_.center().y() + 1 ? far + clearance : -far - clearance));
        site.dock = as_point(way_out(as_position(site.at), site.footprint, as_position(toward), clearance));
        site.is_served_from_above = site.dock.y() < site.box().top();
    }
}

Track FloorScene::track(const Ways& ways, int from, int to) const {
    if (std::min(from, to) < 0 || std::max(from, to) >= std::ssize(sites_))
        return {};
    const std::vector<int> way = ways.way(from, to);
    QPolygonF corners{sites_[from].dock};
    for (std::size_t n = 1; n + 1 < way.size(); ++n)
        corners << sites_[way[n]].at;
    return Track(corners << sites_[to].dock);
}

const Site* FloorScene::site_named(std::string_view place) const {
    const auto found = std::ranges::lower_bound(sites_, place, std::less(), &Site::place);
    return found != sites_.end() && found->place == place ? &*found : nullptr;
}

const Site* FloorScene::site_at(QPointF point, double reach) const {
    const Site* found = nullptr;
    const auto size = [](const Site& site) { return site.box().width() * site.box().height(); };
    for (const Site& site : sites_) {
        const bool hits = QLineF(site.at, point).length() <= reach ||
                          (site.has_area() && covers(as_position(site.at), site.footprint, as_position(point), 0));
        if (hits && (!found || size(site) < size(*found)))
            found = &site;
    }
    return found;
}

const Belt* FloorScene::belt_at(QPointF point, double reach) const {
    const auto found = std::ranges::find_if(
        belts_, [&](const Belt& belt) { return belt.track.distance_to(point) <= std::max(reach, belt_width / 2); });
    return found == belts_.end() ? nullptr : &*found;
}

const Aisle* FloorScene::aisle_at(QPointF point, double reach) const {
    const auto distance = [&](const Aisle& aisle) {
        return distance_to_segment({as_position(sites_[aisle.from].at), as_position(sites_[aisle.to].at)},
                                   as_position(point));
    };
    const auto nearest = std::ranges::min_element(aisles_, {}, distance);
    return nearest != aisles_.end() && distance(*nearest) <= reach ? &*nearest : nullptr;
}

bool is_drawn(const Floor& floor) {
    return !floor.places.empty() || !floor.lines.empty() || !floor.image.empty();
}

} // namespace takt::ui
