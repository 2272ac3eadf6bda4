#include "engine/edit/patch.hpp"

#include <algorithm>
#include <tuple>

namespace takt {
namespace {

template <typename AnyModel>
auto rest_of(AnyModel& model) {
    // Naming every member makes a new one a compile error here, and not an edit that cannot be undone.
    auto& [name, notes, unit, run, parameters, variables, schedules, resources, types, measures, scenarios, blocks,
           links, layout, labels, folder, floor, studies, shown, tables, types_from, routes_from, resource_fields,
           records, currency, measure_units, teams, components, overrides, outside] = model;
    return std::tie(name, notes, unit, run, parameters, variables, schedules, resources, measures, scenarios, folder,
                    tables, types_from, routes_from, resource_fields, records, currency, measure_units, teams,
                    overrides);
}

auto ways_of(const Floor& floor) {
    return std::tie(floor.places, floor.paths, floor.distances, floor.lines);
}

} // namespace

template <typename Item>
Patch::Splice<Item>::Splice(const std::vector<Item>& from, const std::vector<Item>& to) {
    start = std::ranges::mismatch(from, to).in1 - from.begin();
    const auto same_end = std::mismatch(from.rbegin(), from.rend() - start, to.rbegin(), to.rend() - start);
    count = from.rend() - start - same_end.first;
    items.assign(to.begin() + start, same_end.second.base());
}

template <typename Item>
void Patch::Splice<Item>::apply(std::vector<Item>& list) {
    const auto first = list.begin() + start;
    std::vector<Item> old(std::make_move_iterator(first), std::make_move_iterator(first + count));
    list.insert(list.erase(first, first + count), std::make_move_iterator(items.begin()),
                std::make_move_iterator(items.end()));
    count = std::ssize(items);
    items = std::move(old);
}

Patch::Patch(const Model& from, const Model& to)
    : blocks_(from.blocks, to.blocks), links_(from.links, to.links), types_(from.types, to.types),
      labels_(from.labels, to.labels) {
    if (rest_of(from) != rest_of(to))
        rest_of(rest_.emplace()) = rest_of(to);
    if (from.floor != to.floor) {
        floor_ = to.floor;
        changes_ways_ = ways_of(from.floor) != ways_of(to.floor);
    }
    if (from.components != to.components) {
        components_ = to.components;
        changes_components_ = !std::ranges::equal(from.components, to.components, [](const Model& a, const Model& b) {
            return !Patch(a, b).changes_logic();
        });
    }
    if (from.studies != to.studies)
        studies_ = to.studies;
    if (from.shown != to.shown)
        shown_ = to.shown;
    if (from.layout == to.layout)
        return;
    for (const auto& [name, at] : to.layout)
        if (const auto old = from.layout.find(name); old == from.layout.end() || old->second != at)
            positions_.emplace_back(name, at);
    for (const auto& [name, at] : from.layout)
        if (!to.layout.contains(name))
            positions_.emplace_back(name, std::nullopt);
}

void Patch::apply(Model& model) {
    blocks_.apply(model.blocks);
    links_.apply(model.links);
    types_.apply(model.types);
    labels_.apply(model.labels);
    for (auto& [name, at] : positions_) {
        const auto old = model.layout.extract(name);
        if (at)
            model.layout.emplace(name, *at);
        at = old ? std::optional(old.mapped()) : std::nullopt;
    }
    if (floor_)
        std::swap(*floor_, model.floor);
    if (components_)
        std::swap(*components_, model.components);
    if (studies_)
        std::swap(*studies_, model.studies);
    if (shown_)
        std::swap(*shown_, model.shown);
    if (rest_) {
        auto ours = rest_of(*rest_);
        auto theirs = rest_of(model);
        ours.swap(theirs);
    }
}

} // namespace takt
