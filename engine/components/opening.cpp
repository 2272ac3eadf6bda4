#include "engine/components/opening.hpp"

#include "engine/components/packing.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/edit/places.hpp"
#include "engine/model/components.hpp"
#include "engine/model/stocks.hpp"

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

void copy_contents(const Model& from, Model& to) {
    to.name = from.name;
    to.notes = from.notes;
    to.blocks = from.blocks;
    to.links = from.links;
    to.layout = from.layout;
    to.labels = from.labels;
    to.overrides = from.overrides;
    for_each_own_list([&](auto list) { to.*list = from.*list; });
}

/// An item has been renamed if a new name stands in the place of one that is gone.
void note_renames(const auto& before, const auto& after, Renames& renames) {
    const auto has = [](const auto& items, const std::string& name) {
        return std::ranges::any_of(items, [&](const auto& item) { return item.name == name; });
    };
    for (std::size_t n = 0; before.size() == after.size() && n < before.size(); ++n)
        if (before[n].name != after[n].name && !has(after, before[n].name) && !has(before, after[n].name))
            renames[before[n].name] = after[n].name;
}

std::string after_renaming(const Renames& renames, const std::string& name) {
    const auto found = renames.find(name);
    return found == renames.end() ? name : found->second;
}

/// The links and the `with` of the component's instances in one level. Those whose port or parameter is gone go too.
void follow_at_instances(Model& level, const Model& before, const Model& after, const Renames& renames) {
    Names instances;
    for (Block& block : level.blocks) {
        if (block.kind != BlockKind::component || block.fields["of"].text != before.name)
            continue;
        instances.insert(block.name);
        Table given;
        for (const auto& [name, value] : block.fields["with"].table)
            if (after.parameters.contains(after_renaming(renames, name)))
                given.set(after_renaming(renames, name), value);
        block.fields.set("with", given);
    }
    const auto keeps_port = [&](const std::string& block, std::string& port, BlockKind side) {
        const std::string old = instances.contains(block) ? port_meant(before, side, port) : "";
        if (old.empty())
            return true;
        const std::string now = port_meant(after, side, after_renaming(renames, old));
        port = now == port_meant(after, side, "") ? "" : now;
        return !now.empty();
    };
    std::vector<Link> kept;
    for (Link& link : level.links)
        if (keeps_port(link.from, link.from_port, BlockKind::output) &&
            keeps_port(link.to, link.to_port, BlockKind::input))
            kept.push_back(std::move(link));
    level.links = std::move(kept);
}

/// Names such as `Cells 3/Lathe` and settings such as `Cells/Lathe.time`, in one level.
void follow_in_paths(const Model& whole, Model& level, const std::string& component, const Renames& renames) {
    Names paths = references_in(level);
    paths.insert_range(setting_names_in(level));
    paths.merge(place_names_in(level));
    for (const auto* shown : {&level.shown.headlines, &level.shown.chart})
        for (const std::string& expression : *shown)
            paths.merge(words_of(expression));
    Renames changed;
    for (const std::string& path : paths) {
        const Located found = locate(whole, level, path);
        if (found.path.empty() || found.level->name != component)
            continue;
        for (const auto& [from, to] : renames)
            if (found.name == from || found.name.starts_with(from + '.'))
                changed[path] = prefix_of(found.path) + to + found.name.substr(from.size());
    }
    if (!changed.empty())
        rename(level, changed);
}

} // namespace

Model opened(const Model& whole, const Model& component) {
    Model view = whole;
    copy_contents(component, view);
    view.outside = &whole;
    // These name the blocks outside.
    view.measures = view.scenarios = {};
    view.studies.clear();
    view.shown = {};
    view.routes_from.clear();
    for (EntityType& type : view.types)
        type.route.clear();
    place_unplaced(view);
    return view;
}

void put_back(Model& whole, const Model& before, Model after) {
    Renames renames, of_types;
    note_renames(before.blocks, after.blocks, renames);
    for_each_own_list([&](auto list) { note_renames(items_of(before.*list), items_of(after.*list), renames); });
    note_renames(before.types, after.types, of_types);
    // As a file has them.
    std::ranges::stable_sort(after.blocks, {}, [](const Block& block) {
        return block.kind == BlockKind::input ? 0 : block.kind == BlockKind::output ? 2 : 1;
    });

    put_stocks_last(after);

    whole.components = std::move(after.components);
    whole.schedules = after.schedules;
    whole.currency = after.currency;
    whole.types.append_range(after.types | std::views::drop(before.types.size()));
    for (const auto& [from, to] : of_types)
        rename_type(whole, from, to);
    std::vector<Model*> levels{&whole};
    for (Model& component : whole.components)
        levels.push_back(&component);
    for (Model* level : levels) {
        follow_at_instances(*level, before, after, renames);
        if (!renames.empty())
            follow_in_paths(whole, *level, before.name, renames);
    }
    rename_component(whole, before.name, after.name);
    copy_contents(after, *std::ranges::find(whole.components, after.name, &Model::name));
}

} // namespace takt
