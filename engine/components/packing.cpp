#include "engine/components/packing.hpp"

#include "engine/edit/excerpt.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/edit/structure.hpp"
#include "engine/model/components.hpp"
#include "engine/model/stocks.hpp"
#include "engine/plan/flattening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace takt {
namespace {

Names component_names(const Model& model) {
    return std::ranges::to<Names>(model.components | std::views::transform(&Model::name));
}

bool has_instances(const Model& model, const std::string& component) {
    const auto has_one = [&](const Model& level) {
        return std::ranges::any_of(level.blocks, [&](const Block& block) {
            return block.kind == BlockKind::component && block.fields["of"].text == component;
        });
    };
    return has_one(model) || std::ranges::any_of(model.components, has_one) ||
           (model.outside && has_one(*model.outside));
}

/// What the model refers to, with those of its components that it uses.
Names references_of(Model part, const Model& library) {
    const Names used = components_used(library, part.blocks);
    part.components = library.components;
    std::erase_if(part.components, [&](const Model& component) { return !used.contains(component.name); });
    return references_in(std::move(part));
}

/// Moves to the component the definitions that it uses and the rest of the model does not.
void take_definitions(Model& rest, Model& component) {
    for (bool more = true; more;) {
        const Names wanted = references_of(component, rest);
        // A measure or a study can go on naming a resource, as the copies are also reported together.
        Model acting = rest;
        acting.scenarios = {};
        acting.studies.clear();
        const Names measured = references_of({.measures = std::exchange(acting.measures, {})}, rest);
        const Names needed = references_of(std::move(acting), rest);
        const auto stays = [&, parameters = rest.parameters](const auto& item) {
            return !wanted.contains(item.name) || needed.contains(item.name) ||
                   (measured.contains(item.name) && parameters.contains(item.name));
        };
        more = false;
        for_each_own_list([&](auto list) {
            auto& items = items_of(rest.*list);
            auto& own = items_of(component.*list);
            const auto taken = std::ranges::stable_partition(items, stays);
            more = more || !taken.empty();
            own.insert(own.begin(), taken.begin(), taken.end());
            items.erase(taken.begin(), taken.end());
        });
    }
}

/// Keeps the definitions in the order that they had, since a parameter can only use those before it.
void order_like(const Model& model, Model& component) {
    for_each_own_list([&](auto list) {
        const auto& all = items_of(model.*list);
        std::ranges::stable_sort(items_of(component.*list), {}, [&](const auto& item) {
            return std::ranges::find_if(all, [&](const auto& other) { return other.name == item.name; }) - all.begin();
        });
    });
}

/// That of its first block as a text is read. The corner of them all might be the place of a block that stays outside.
Position first_position(const Model& component) {
    std::optional<Position> first;
    for (const auto& [name, at] : component.layout)
        if (const Block* block = component.block(name);
            block && !is_port(block->kind) && (!first || std::tie(at.y, at.x) < std::tie(first->y, first->x)))
            first = at;
    return first.value_or(Position{});
}

/// Cuts each link that crosses the component's edge in two, at a port.
class LinkCutter {
public:
    LinkCutter(const Model& model, Model& component, std::string instance)
        : model_(model), component_(component), instance_(std::move(instance)), inside_(own_names(component)),
          taken_(names_in(model)) {}

    /// Returns the links outside. `renamed` are the model's, as they read there.
    std::vector<Link> cut(const std::vector<Link>& renamed) {
        std::vector<Link> outside;
        for (std::size_t n = 0; n < renamed.size(); ++n) {
            const Link& link = model_.links[n];
            if (!is_inside(link.from) && !is_inside(link.to)) {
                outside.push_back(renamed[n]);
            } else if (!is_inside(link.from)) {
                Link& outer = outside.emplace_back(renamed[n]);
                outer.to = instance_;
                outer.to_port = port(BlockKind::input, link, component_.links);
            } else if (!is_inside(link.to)) {
                Link inner = link;
                inner.to = port(BlockKind::output, link, outside);
                inner.to_port.clear();
                component_.links.push_back(std::move(inner));
            } else {
                component_.links.push_back(link);
            }
        }
        const auto first_input = port_meant(component_, BlockKind::input, "");
        const auto first_output = port_meant(component_, BlockKind::output, "");
        for (Link& link : outside) {
            if (link.to == instance_ && link.to_port == first_input)
                link.to_port.clear();
            if (link.from == instance_ && link.from_port == first_output)
                link.from_port.clear();
        }
        return outside;
    }

private:
    bool is_inside(const std::string& name) const {
        return inside_.contains(name) || step_into(component_.blocks, name);
    }

    /// Links to one block share a port, but not those to a join, which tells its parts apart by their links. The link
    /// that leads on from a new port is added to `links`.
    std::string port(BlockKind side, const Link& link, std::vector<Link>& links) {
        const Block* end = model_.block(link.to);
        const auto [found, is_new] = ports_.try_emplace({link.to, link.to_port});
        if (!is_new && end && end->kind != BlockKind::join)
            return found->second;
        const bool is_input = side == BlockKind::input;
        const bool is_first = ports_of(component_, side).empty();
        std::string wanted = is_input ? "in" : "out";
        if (!is_first)
            wanted = "to " + link.to;
        const std::string name = found->second = *taken_.insert(fresh_name(taken_, wanted)).first;
        const auto first_other =
            std::ranges::find_if(component_.blocks, [](const Block& block) { return block.kind != BlockKind::input; });
        component_.blocks.insert(is_input ? first_other : component_.blocks.end(), {name, side});
        links.push_back({.from = is_input ? name : instance_,
                         .to = link.to,
                         .from_port = is_input ? "" : name,
                         .to_port = link.to_port});
        return name;
    }

    const Model& model_;
    Model& component_;
    std::string instance_;
    Names inside_;
    Names taken_;
    std::map<std::pair<std::string, std::string>, std::string> ports_;
};

/// Copies stand below each other, and what was beside or below their instance makes way.
void place_unpacked(Model& model, const Model& component, Position corner, const std::vector<Located>& blocks,
                    const Renames& renames) {
    constexpr double pitch = 180, card = 240;
    Model drawn = component;
    place_unplaced(drawn);
    std::erase_if(drawn.layout, [&](const auto& entry) {
        const Block* block = drawn.block(entry.first);
        return !block || is_port(block->kind);
    });
    drawn.labels.clear();
    const Position origin = corner_of(drawn), first = first_position(drawn);
    Size extent;
    for (const auto& [name, at] : drawn.layout)
        extent = {std::max(extent.width, at.x - origin.x), std::max(extent.height, at.y - origin.y)};
    const int copies = blocks.empty() ? 1 : std::max(blocks.back().path[0].copy, 1);
    const auto covers = [&](const auto& other) {
        return std::ranges::any_of(drawn.layout, [&](const auto& own) {
            return std::abs(corner.x + own.second.x - first.x - other.second.x) < card - 40 &&
                   std::abs(corner.y + own.second.y - first.y - other.second.y) < pitch - 40;
        });
    };
    // Where the blocks once stood, there may still be room for them.
    if (copies == 1 && std::ranges::none_of(model.layout, covers)) {
        corner = {corner.x - first.x + origin.x, corner.y - first.y + origin.y};
    } else {
        const double height = (extent.height + pitch) * copies - pitch;
        for (auto& [name, at] : model.layout)
            at = {at.x + (at.x > corner.x ? extent.width + 60 : 0), at.y + (at.y > corner.y ? height : 0)};
    }
    for (const auto& [path, level, name] : blocks) {
        const Position at = drawn.layout[name];
        model.layout[renames.at(prefix_of(path) + name)] = {
            corner.x + at.x - origin.x,
            corner.y + at.y - origin.y + std::max(path[0].copy - 1, 0) * (extent.height + pitch)};
    }
}

} // namespace

std::string make_component(Model& model, const Selection& selection) {
    const auto is_chosen = [&](const Block& block) {
        return selection.blocks.contains(block.name) && !is_port(block.kind);
    };
    Model component{.name = fresh_name(component_names(model), "Component")};
    std::ranges::copy_if(model.blocks, std::back_inserter(component.blocks), is_chosen);
    if (component.blocks.empty())
        throw InputError("First select the blocks that are to become a component.");
    const std::string instance = fresh_instance_name(names_in(model), component.name);
    for (const Block& block : component.blocks) {
        refuse_if_in_a_file(model, block.name, false);
        if (const auto at = model.layout.find(block.name); at != model.layout.end())
            component.layout.insert(*at);
    }

    // A link's fields go with its source, and its ends are no use of a definition.
    Model rest = model;
    const Names chosen = own_names(component);
    std::erase_if(rest.blocks, is_chosen);
    const auto own_links =
        std::ranges::stable_partition(rest.links, [&](const Link& link) { return !chosen.contains(link.from); });
    component.links.assign(own_links.begin(), own_links.end());
    rest.links.erase(own_links.begin(), own_links.end());
    const auto lies_outside = [&](const Record& record) {
        const auto is_outside = [&](const std::string& block) { return !chosen.contains(block); };
        return std::ranges::any_of(record.from, is_outside) || std::ranges::any_of(record.at, is_outside);
    };
    const auto own_records = std::ranges::stable_partition(rest.records, lies_outside);
    component.records.assign(own_records.begin(), own_records.end());
    rest.records.erase(own_records.begin(), own_records.end());
    take_definitions(rest, component);
    order_like(model, component);
    component.links.clear();

    Renames renames;
    for (const std::string& name : own_names(component))
        renames[name] = fmt::format("{}/{}", instance, name);
    Model packed = model;
    rename(packed, renames);
    // Those that stand only inside it find its names there.
    const Names used_outside = components_used(model, rest.blocks);
    for (std::size_t n = 0; n < model.components.size(); ++n)
        if (!used_outside.contains(model.components[n].name))
            packed.components[n] = model.components[n];
    const Position corner = first_position(component);
    packed.links = LinkCutter(model, component, instance).cut(packed.links);

    // Generators create in the order of the list, so the instance takes the place of the first.
    auto first = std::ranges::find_if(
        model.blocks, [&](const Block& block) { return is_chosen(block) && block.kind == BlockKind::generator; });
    if (first == model.blocks.end())
        first = std::ranges::find_if(model.blocks, is_chosen);
    packed.blocks[first - model.blocks.begin()] = {instance, BlockKind::component, {{"of", component.name}}};
    const auto moved = std::ranges::to<Names>(renames | std::views::values);
    const auto is_moved = [&](const auto& item) { return moved.contains(item.name); };
    std::erase_if(packed.blocks, is_moved);
    for_each_own_list([&](auto list) { std::erase_if(items_of(packed.*list), is_moved); });
    std::erase_if(packed.layout, [&](const auto& entry) { return moved.contains(entry.first); });
    for (Label& label : packed.labels)
        if (std::erase_if(label.around, [&](const std::string& name) { return moved.contains(name); }) > 0)
            label.around.push_back(instance);
    packed.layout[instance] = corner;
    place_ports(component);
    put_stocks_last(component);
    packed.components.push_back(std::move(component));
    model = std::move(packed);
    return instance;
}

Selection unpack(Model& model, const std::string& instance) {
    const Block* block = model.block(instance);
    if (!block || block->kind != BlockKind::component)
        throw InputError("First select the component that is to be unpacked.");
    Flattened flat = flatten(model, instance);
    if (!flat.problems.empty())
        throw InputError(flat.problems.front().text());
    const Model& component = *component_of(model, *block);
    Model& unpacked = flat.model;
    const auto is_inside = [&](const std::string& name) { return step_into(std::span(block, 1), name).has_value(); };

    // The copy's number stays only if something reads it.
    const Names read = references_in(unpacked);
    std::erase_if(unpacked.parameters.entries, [&](const Entry& parameter) {
        return is_inside(parameter.name) && parameter.name.ends_with("/copy") && !read.contains(parameter.name);
    });
    Names taken = names_in(model);
    Renames renames;
    std::vector<Located> blocks;
    Selection added;
    const auto name_plainly = [&](const std::string& name) {
        Located found{{step_into(std::span(block, 1), name).value_or(Descent())}};
        found.name = name.substr(prefix_of(found.path).size());
        const int copy = found.path[0].copy;
        const char gap = !found.name.empty() && found.name[0] >= 'a' && found.name[0] <= 'z' ? '_' : ' ';
        if (!renames.contains(name))
            renames[name] =
                *taken.insert(fresh_name(taken, copy > 0 ? fmt::format("{}{}{}", found.name, gap, copy) : found.name))
                     .first;
        return found;
    };
    for (const int number : flat.nesting.instances[instance].blocks) {
        blocks.push_back(name_plainly(unpacked.blocks[number].name));
        added.blocks.insert(renames[unpacked.blocks[number].name]);
    }
    for_each_own_list([&](auto list) {
        for (const auto& item : unpacked.*list)
            if (is_inside(item.name))
                name_plainly(item.name);
    });
    rename(unpacked, renames);
    std::erase_if(unpacked.overrides.entries, [&](const Entry& setting) { return is_inside(setting.name); });
    for (Label& label : unpacked.labels)
        if (std::erase(label.around, instance) > 0)
            label.around.append_range(added.blocks);
    const Position corner = unpacked.layout[instance];
    unpacked.layout.erase(instance);
    place_unpacked(unpacked, component, corner, blocks, renames);

    // An opened component is still among the model's as it was, with this instance in it.
    if (!model.outside && !has_instances(unpacked, component.name))
        remove_component(unpacked, component.name);
    model = std::move(unpacked);
    return added;
}

std::string add_instance(Model& model, const std::string& component, Position at) {
    const std::string name = fresh_instance_name(names_in(model), component);
    model.blocks.push_back({name, BlockKind::component, {{"of", component}}});
    model.layout[name] = at;
    return name;
}

std::vector<std::string> bring_in_components(Model& model, Model other) {
    if (other.components.empty())
        throw InputError("That model has no components.");
    if (other.unit != model.unit)
        throw InputError(fmt::format("That model counts time in {}, and this one in {}. Give them the same unit first.",
                                     symbol(other.unit), symbol(model.unit)));
    Names taken = component_names(model);
    taken.merge(component_names(other));
    for (const std::string& name : component_names(other))
        if (const Model* ours = find_component(model, name); ours && *ours != *find_component(other, name))
            rename_component(other, name, *taken.insert(fresh_name(taken, name)).first);

    std::vector<std::string> added;
    Selection instances;
    for (const std::string& name : component_names(other)) {
        instances.blocks.insert(add_instance(other, name, {}));
        if (!find_component(model, name))
            added.push_back(name);
    }
    Model definitions = excerpt(other, instances);
    definitions.blocks.clear();
    definitions.layout.clear();
    paste(model, std::move(definitions), {});
    return added;
}

void rename_component(Model& model, const std::string& from, const std::string& to) {
    if (from == to)
        return;
    refuse_unless_free(component_names(model), to);
    const auto follow = [&](Model& level) {
        for (Block& block : level.blocks)
            if (block.kind == BlockKind::component && block.fields["of"].text == from)
                block.fields.set("of", to);
    };
    follow(model);
    for (Model& component : model.components) {
        follow(component);
        if (component.name == from)
            component.name = to;
    }
}

void remove_component(Model& model, const std::string& name) {
    if (has_instances(model, name))
        throw InputError(fmt::format(R"("{}" is in use. Delete or unpack its blocks first.)", name));
    std::erase_if(model.components, [&](const Model& component) { return component.name == name; });
}

} // namespace takt
