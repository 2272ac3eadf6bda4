#include "engine/edit/structure.hpp"

#include "engine/edit/definitions.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/link_ranks.hpp"
#include "engine/edit/names.hpp"
#include "engine/edit/places.hpp"
#include "engine/edit/records.hpp"
#include "engine/edit/routes.hpp"
#include "engine/model/components.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/problem.hpp"
#include "engine/model/stocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace takt {
namespace {

/// How far under a take or put its new stock stands.
constexpr double stock_below = 17 * grid_step;

template <typename Item>
void erase_numbered(std::vector<Item>& items, const std::set<int>& numbers) {
    std::vector<Item> kept;
    for (int n = 0; n < std::ssize(items); ++n)
        if (!numbers.contains(n))
            kept.push_back(std::move(items[n]));
    items = std::move(kept);
}

/// A link that is led past removed blocks keeps its rank at its source. At a join it takes the rank and the count
/// of the link that it replaces.
void heal_links(Model& model, const std::set<std::string, std::less<>>& removed) {
    std::map<std::string_view, BlockKind> kinds;
    for (const Block& block : model.blocks)
        kinds[block.name] = block.kind;
    const auto is_a = [&](const std::string& block, BlockKind kind) {
        return kinds.contains(block) && kinds[block] == kind;
    };
    std::vector<Link>& links = model.links;
    std::multimap<std::string, std::size_t> exits;
    std::set<std::pair<std::string, std::string>> linked;
    for (std::size_t n = 0; n < links.size(); ++n) {
        linked.emplace(links[n].from, links[n].to);
        if (links[n].on == LinkRole::ordinary && !links[n].picks_last && removed.contains(links[n].from))
            exits.emplace(links[n].from, n);
    }

    LinkRanks ranks;
    for (std::size_t n = 0; n < links.size(); ++n) {
        Link& link = links[n];
        if (removed.contains(link.from))
            continue;
        std::size_t last = n;
        // The removed blocks may form a ring.
        for (std::size_t hops = 0; hops < removed.size() && exits.count(links[last].to) == 1; ++hops)
            last = exits.find(links[last].to)->second;
        if (const std::string& end = links[last].to; end != link.from && linked.emplace(link.from, end).second) {
            link.to = end;
            link.to_port = links[last].to_port;
            if (is_a(end, BlockKind::join) && !links[last].count.empty())
                link.count = links[last].count;
            else if (!is_a(link.from, BlockKind::split))
                link.count.clear();
        }
        ranks.add(n, link, is_a(link.to, BlockKind::join), last);
    }
    std::vector<Link> ordered;
    for (const std::size_t n : ranks.order(links.size()))
        ordered.push_back(std::move(links[n]));
    links = std::move(ordered);
}

/// The first port on that side of an instance that no link uses yet, as a link would name it.
std::optional<std::string> free_port(const Model& model, const Block& instance, BlockKind side) {
    const Model* component = component_of(model, instance);
    if (!component)
        return "";
    const bool is_input = side == BlockKind::input;
    std::vector<std::string> free = ports_of(*component, side);
    for (const Link& link : model.links)
        if ((is_input ? link.to : link.from) == instance.name)
            std::erase(free, port_meant(*component, side, is_input ? link.to_port : link.from_port));
    if (free.empty())
        return std::nullopt;
    return free[0] == port_meant(*component, side, "") ? "" : free[0];
}

void make_way(Model& model, const Link& link, const Block& block) {
    constexpr double gap = 5 * grid_step;
    const Block* before = model.block(link.from);
    if (!before || !model.block(link.to))
        return;
    const Position from = model.layout[link.from];
    const Position to = model.layout[link.to];
    const double left = from.x + card_size(before->kind).width + gap;
    const double lacking = left + card_size(block.kind).width + gap - to.x;
    if (to.x <= from.x || lacking <= 0)
        return;
    for (auto& [name, at] : model.layout)
        if (at.x >= to.x)
            at.x += lacking;
    model.layout[block.name] = {left, to.y};
}

/// The types that no generator creates yet, in equal shares.
Table types_never_made(const Model& model) {
    Table weights;
    for (const EntityType& type : model.types)
        weights.entries.push_back({type.name, 1});
    for (const Block& block : model.blocks)
        for (const Entry& made : type_weights(block.fields["type"]))
            weights.set(made.name, {});
    return weights;
}

/// The newest stock that no block of this kind uses yet. Failing that, a put fills the newest, and a take gets a new
/// one.
std::string stock_for_new(Model& model, BlockKind kind, Position at) {
    std::string found;
    for (const Block& stock : model.blocks | std::views::reverse | std::views::filter(is_stock)) {
        const auto uses_it = [&](const Block& block) {
            return block.kind == kind && block.fields["stocks"].table.contains(stock.name);
        };
        if (std::ranges::none_of(model.blocks, uses_it))
            return stock.name;
        if (found.empty() && kind == BlockKind::put)
            found = stock.name;
    }
    if (found.empty())
        found = add_block(model, BlockKind::stock, free_position(model, BlockKind::stock, {at.x, at.y + stock_below}));
    return found;
}

/// Whether the join has several incoming links, which all come down from one split.
bool closes_a_split(const Model& model, const std::string& join) {
    std::multimap<std::string_view, std::string_view> feeders;
    for (const Link& link : model.links)
        feeders.emplace(link.to, link.from);
    const auto feeding = [&](std::string_view block) {
        const auto [first, last] = feeders.equal_range(block);
        return std::ranges::subrange(first, last) | std::views::values;
    };
    std::map<std::string_view, std::size_t> branches_below;
    for (const std::string_view branch : feeding(join)) {
        std::set<std::string_view> seen{join};
        for (std::vector open{branch}; !open.empty();) {
            const std::string_view block = open.back();
            open.pop_back();
            if (seen.insert(block).second) {
                ++branches_below[block];
                std::ranges::copy(feeding(block), std::back_inserter(open));
            }
        }
    }
    const std::size_t branches = feeders.count(join);
    return branches > 1 && std::ranges::any_of(model.blocks, [&](const Block& block) {
               return block.kind == BlockKind::split && branches_below[block.name] == branches;
           });
}

} // namespace

Model blank_model() {
    return {.run = {.end = "480", .replications = 500}};
}

std::string add_block(Model& model, BlockKind kind, Position at) {
    const Names taken = names_in(model);
    Block block{fresh_name(taken, describe(kind).label), kind};
    for (const Field& field : describe(kind).fields)
        block.fields.set(field.key, std::string(field.initial));
    if (describe(kind).field("resources")) {
        if (model.resources.empty())
            model.resources.set(fresh_name(taken, "Staff"), 1);
        block.fields.set("resources", Table{{model.resources.entries.back().name, 1}});
    }
    if (describe(kind).field("stocks"))
        block.fields.set("stocks", Table{{stock_for_new(model, kind, at), 1}});
    if (kind == BlockKind::generator)
        block.fields.set("type", type_value(types_never_made(model)));
    model.layout[block.name] = at;
    return model.blocks.emplace_back(std::move(block)).name;
}

std::string link_refusal(const Model& model, const Block& from, const Block& to) {
    if (is_stock(from) || is_stock(to))
        return "Entities do not pass a stock. Name it in a Take or Put block.";
    if (from.kind == BlockKind::output || to.kind == BlockKind::input)
        return "Links lead from an input, and to an output.";
    if (from.kind == BlockKind::input ? std::ranges::contains(model.links, from.name, &Link::from)
                                      : !free_port(model, from, BlockKind::output))
        return "A port has one link. Lead it to a delay, and branch there.";
    if (!describe(from.kind).has_output)
        return "Nothing comes out of a sink.";
    if (!describe(to.kind).has_input)
        return "A generator takes no entities.";
    if (from.name == to.name && !has_servers(from.kind) && from.kind != BlockKind::delay)
        return "Only a block that takes time can lead to itself.";
    const auto is_same = [&](const Link& link) {
        return link.from == from.name && link.to == to.name && link.on != LinkRole::timeout;
    };
    if (from.kind != BlockKind::component && to.kind != BlockKind::component &&
        std::ranges::any_of(model.links, is_same))
        return fmt::format("{} already leads to {}.", from.name, to.name);
    return {};
}

void add_link(Model& model, const std::string& from, const std::string& to) {
    const Block* source = model.block(from);
    const Block* target = model.block(to);
    if (!source || !target)
        throw InputError(fmt::format(R"(There is no block "{}".)", source ? to : from));
    if (const std::string refusal = link_refusal(model, *source, *target); !refusal.empty())
        throw InputError(refusal);
    const auto has = [&](LinkRole role) {
        return std::ranges::any_of(model.links, [&](const Link& link) { return link.from == from && link.on == role; });
    };
    const bool times_out = source->fields.contains("patience") && has(LinkRole::ordinary) && !has(LinkRole::timeout);
    model.links.push_back({.from = from,
                           .to = to,
                           .on = times_out ? LinkRole::timeout : LinkRole::ordinary,
                           .from_port = free_port(model, *source, BlockKind::output).value_or(""),
                           .to_port = free_port(model, *target, BlockKind::input).value_or("")});
    // Otherwise one patient's X-ray would be joined to another's blood test.
    if (target->kind == BlockKind::join && !target->fields.contains("match") && closes_a_split(model, to))
        model.block(to)->fields.set("match", "family");
}

bool is_insertable(BlockKind kind) {
    return describe(kind).has_input && describe(kind).has_output;
}

void insert_on_link(Model& model, int link, const std::string& block) {
    Link& first = model.links.at(link);
    make_way(model, first, *model.block(block));
    make_room(model, *model.block(block));
    // In the old link's place, since a join counts its incoming links in order.
    Link second{.from = block, .to = std::exchange(first.to, block), .to_port = std::exchange(first.to_port, {})};
    if (const Block* end = model.block(second.to); end && end->kind == BlockKind::join)
        second.count = first.count;
    if (const Block* start = model.block(first.from); !start || start->kind != BlockKind::split)
        first.count.clear();
    model.links.insert(model.links.begin() + link + 1, std::move(second));
}

void remove(Model& model, const Selection& selection) {
    const auto is_removed = [&](const std::string& block) { return selection.blocks.contains(block); };
    erase_numbered(model.links, selection.links);
    erase_numbered(model.labels, selection.labels);
    erase_numbered(model.records, selection.records);
    heal_links(model, selection.blocks);
    leave_frames(model, is_removed);
    std::erase_if(model.overrides.entries, [&](const Entry& setting) {
        const std::optional<Descent> step = step_into(model.blocks, setting.name);
        return step && is_removed(step->instance);
    });
    std::erase_if(model.links, [&](const Link& link) { return is_removed(link.from) || is_removed(link.to); });
    std::erase_if(model.blocks, [&](const Block& block) { return is_removed(block.name); });
    std::erase_if(model.layout, [&](const auto& entry) { return is_removed(entry.first); });
    trim_records(model.records, is_removed);
    for (EntityType& type : model.types)
        remove_stops(type.route, is_removed);
    for (DataTable& table : model.tables)
        if (table.options.contains("end_at") && is_removed(table.options["end_at"].text))
            table.options.set("end_at", {});
    drop_places(model, selection.blocks);
}

void move(Model& model, const Selection& selection, Position by) {
    const auto shift = [by](Position& at) { at = {at.x + by.x, at.y + by.y}; };
    for (const std::string& block : with_framed(model, selection).blocks)
        shift(model.layout[block]);
    for (const int label : selection.labels)
        shift(model.labels.at(label).at);
}

Selection with_framed(const Model& model, Selection selection) {
    for (const int label : selection.labels)
        selection.blocks.insert_range(model.labels.at(label).around);
    return selection;
}

Selection everything_in(const Model& model) {
    Selection all;
    for (const Block& block : model.blocks)
        all.blocks.insert(block.name);
    for (int label = 0; label < std::ssize(model.labels); ++label)
        all.labels.insert(label);
    return all;
}

} // namespace takt
