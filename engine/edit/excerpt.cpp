#include "engine/edit/excerpt.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/edit/records.hpp"
#include "engine/edit/routes.hpp"
#include "engine/edit/structure.hpp"
#include "engine/model/components.hpp"
#include "engine/model/stocks.hpp"

#include <algorithm>
#include <ranges>
#include <span>

namespace takt {
namespace {

/// Copies the definitions whose names are `wanted`, unless `to` has that name already. True if there were any.
template <typename Wanted>
bool copy_definitions(const Model& from, Model& to, Wanted wanted) {
    bool copied = false;
    const auto copy = [&](const auto& items, auto& into, const Names& taken) {
        for (const auto& item : items) {
            if (wanted(item.name) && !taken.contains(item.name)) {
                into.push_back(item);
                copied = true;
            }
        }
    };
    // A variable that a block sets looks like an attribute until it is defined.
    Names taken = names_in(to);
    for (const std::string& attribute : attributes_in(to))
        taken.erase(attribute);
    copy(from.parameters, to.parameters.entries, taken);
    copy(from.variables, to.variables.entries, taken);
    copy(from.resources, to.resources.entries, taken);
    copy(from.resource_fields, to.resource_fields.entries, taken);
    copy(from.blocks | std::views::filter(is_stock) | std::ranges::to<std::vector>(), to.blocks, taken);
    copy(from.teams, to.teams, taken);
    copy(from.schedules, to.schedules, taken);
    copy(from.types, to.types, type_names_in(to));
    copy(from.tables, to.tables, table_names_in(to));
    return copied;
}

bool creates_tabled_types(const Model& model, const std::vector<Block>& blocks) {
    const Catalogue catalogue(model);
    return std::ranges::any_of(std::span(catalogue.types()).subspan(model.types.size()), [&](const EntityType& type) {
        return std::ranges::any_of(blocks, [&](const Block& block) { return creates(block, type); });
    });
}

} // namespace

Model excerpt(const Model& model, const Selection& chosen) {
    Selection selection = with_framed(model, chosen);
    for (const Block& block : model.blocks)
        if (is_port(block.kind))
            selection.blocks.erase(block.name);
    Model part{.unit = model.unit};
    for (const Block& block : model.blocks)
        if (selection.blocks.contains(block.name))
            part.blocks.push_back(block);
    for (const auto& position : model.layout)
        if (selection.blocks.contains(position.first))
            part.layout.insert(position);
    for (const Link& link : model.links)
        if (selection.blocks.contains(link.from) && selection.blocks.contains(link.to))
            part.links.push_back(link);
    part.records = model.records;
    trim_records(part.records, [&](const std::string& block) { return !selection.blocks.contains(block); });
    for (const int label : selection.labels)
        part.labels.push_back(model.labels.at(label));
    for (const std::string& name : components_used(model, part.blocks))
        part.components.push_back(*find_component(model, name));
    for (const Entry& setting : model.overrides)
        if (step_into(part.blocks, setting.name))
            part.overrides.entries.push_back(setting);
    if (creates_tabled_types(model, part.blocks)) {
        part.types_from = model.types_from;
        part.routes_from = model.routes_from;
    }
    // Definitions use each other, as a resource does its schedule.
    for (bool more = true; more;) {
        Names used = references_in(part);
        used.insert({part.types_from, part.routes_from});
        more = copy_definitions(model, part, [&](const std::string& name) { return used.contains(name); });
    }
    return part;
}

Selection paste(Model& model, Model excerpt, Position at) {
    const Names old_names = names_in(model);
    // A stock that has no position was not selected, but only used. Like a resource, it is shared if it is there.
    std::erase_if(excerpt.blocks, [&](const Block& block) {
        const Block* there =
            is_stock(block) && !excerpt.layout.contains(block.name) ? model.block(block.name) : nullptr;
        return there && is_stock(*there);
    });
    Names taken = names_in(excerpt);
    taken.insert(old_names.begin(), old_names.end());
    Renames renames;
    const auto rename_if_taken = [&](const std::string& name) {
        if (old_names.contains(name))
            renames[name] = *taken
                                 .insert(step_into(excerpt.blocks, name + '/') ? fresh_instance_name(taken, name)
                                                                               : fresh_name(taken, name))
                                 .first;
    };
    std::ranges::for_each(excerpt.blocks, rename_if_taken, &Block::name);
    std::ranges::for_each(excerpt.records, rename_if_taken, &Record::name);
    rename(excerpt, renames);

    place_unplaced(excerpt);
    const Position corner = corner_of(excerpt);
    Selection added = everything_in(excerpt);
    move(excerpt, added, {at.x - corner.x, at.y - corner.y});

    copy_definitions(excerpt, model, [&](const std::string& name) { return !added.blocks.contains(name); });
    if (model.types_from.empty() && model.routes_from.empty()) {
        model.types_from = excerpt.types_from;
        model.routes_from = excerpt.routes_from;
    }
    for (const Model& component : excerpt.components)
        if (!find_component(model, component.name))
            model.components.push_back(component);
    model.overrides.entries.append_range(excerpt.overrides);
    model.blocks.insert(model.blocks.end(), excerpt.blocks.begin(), excerpt.blocks.end());
    model.records.append_range(excerpt.records);
    model.links.insert(model.links.end(), excerpt.links.begin(), excerpt.links.end());
    for (const Block& block : excerpt.blocks)
        model.layout[block.name] = excerpt.layout[block.name];
    added.labels.clear();
    for (const Label& label : excerpt.labels) {
        added.labels.insert(static_cast<int>(model.labels.size()));
        model.labels.push_back(label);
    }
    return added;
}

Position corner_of(const Model& model) {
    std::optional<Position> corner;
    const auto include = [&](Position at) {
        corner = {std::min(corner.value_or(at).x, at.x), std::min(corner.value_or(at).y, at.y)};
    };
    for (const auto& [name, at] : model.layout)
        include(at);
    for (const Label& label : model.labels)
        if (label.around.empty())
            include(label.at);
    return corner.value_or(Position{});
}

} // namespace takt
