#include "engine/edit/layout.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/routes.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/model/components.hpp"
#include "engine/model/kinds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>
#include <unordered_map>

namespace takt {
namespace {

constexpr double band_pitch = 200;

double on_grid(double value) {
    return std::round(value / grid_step) * grid_step;
}

/// The tops and bottoms of the blocks that reach into this column.
std::multimap<double, double> spans_in_column(const Model& model, double left, double width,
                                              const Block* but = nullptr) {
    std::multimap<double, double> spans;
    for (const Block& block : model.blocks) {
        const auto at = model.layout.find(block.name);
        const Size size = card_size(block.kind);
        if (&block != but && at != model.layout.end() && at->second.x < left + width &&
            left < at->second.x + size.width)
            spans.emplace(at->second.y, at->second.y + size.height);
    }
    return spans;
}

} // namespace

Flows flows_of(const Model& model) {
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (const Block& block : model.blocks)
        numbers.emplace(block.name, &block - model.blocks.data());
    Flows flows;
    const auto add = [&](std::string_view from, std::string_view to) {
        if (from != to && numbers.contains(from) && numbers.contains(to))
            flows.emplace(numbers[from], numbers[to]);
    };
    // Lines between which entities change stand side by side, and not one after the other.
    std::set<std::pair<std::string_view, std::string_view>> from_the_back;
    for (const Link& link : model.links)
        if (link.picks_last)
            from_the_back.emplace(link.from, link.to);
    for (const Link& link : model.links)
        if (!link.picks_last || !from_the_back.contains({link.to, link.from}))
            add(link.from, link.to);
    // A route goes on from the end of a block's sole links, as from the transport that all of a shop's groups lead to.
    std::unordered_map<std::string_view, std::string_view> sole_links;
    for (const Link& link : model.links)
        if (link.on == LinkRole::ordinary && !link.picks_last && !sole_links.emplace(link.from, link.to).second)
            sole_links[link.from] = {};
    const auto add_leg = [&](std::string_view from, std::string_view to) {
        constexpr int most_links_followed = 8;
        std::string_view end = from;
        for (int n = 0; n < most_links_followed && sole_links.contains(end) && !sole_links[end].empty(); ++n)
            end = sole_links[end];
        const bool goes_on = numbers.contains(end) && describe(model.blocks[numbers[end]].kind).has_output;
        add(goes_on ? end : from, to);
    };
    const Catalogue catalogue(model);
    for (std::size_t n = 0; n < catalogue.types().size(); ++n) {
        for (const RouteLeg& leg : legs_of(catalogue.route_of(n))) {
            add_leg(leg.from, leg.to);
            if (!leg.from.empty())
                continue;
            for (const Block& block : model.blocks)
                if (creates(block, catalogue.types()[n]))
                    add_leg(block.name, leg.to);
        }
    }
    return flows;
}

Size card_size(BlockKind kind) {
    switch (kind) {
    case BlockKind::generator:
    case BlockKind::sink: return {180, 100};
    case BlockKind::transport:
    case BlockKind::machine_group: return {240, 130};
    default: return {180, 120};
    }
}

bool is_chip(const Block& block) {
    constexpr std::array passages{"seize", "release", "split", "unbatch", "put", "input", "output"};
    return block.kind == BlockKind::delay ? field_text(block, "time") == "0" && !block.fields.contains("until")
                                          : std::ranges::contains(passages, describe(block.kind).key);
}

void place_ports(Model& component) {
    constexpr double gap = 6 * grid_step;
    for (const Block& port : component.blocks) {
        if (!is_port(port.kind) || component.layout.contains(port.name))
            continue;
        const bool is_input = port.kind == BlockKind::input;
        const auto link = std::ranges::find(component.links, port.name, is_input ? &Link::from : &Link::to);
        const Block* block =
            link == component.links.end() ? nullptr : component.block(is_input ? link->to : link->from);
        if (!block || !component.layout.contains(block->name))
            continue;
        const Position at = component.layout[block->name];
        const double step = is_input ? -gap - card_size(port.kind).width : card_size(block->kind).width + gap;
        component.layout[port.name] = free_position(component, port.kind, {at.x + step, at.y});
    }
}

void leave_frames(Model& model, const std::function<bool(const std::string&)>& leaves) {
    std::vector<Label> kept;
    for (Label& label : model.labels)
        if (std::erase_if(label.around, leaves) == 0 || !label.around.empty())
            kept.push_back(std::move(label));
    model.labels = std::move(kept);
}

void place_unplaced(Model& model) {
    const auto is_placed = [&](const Block& block) { return model.layout.contains(block.name); };
    if (std::ranges::all_of(model.blocks, is_placed))
        return;
    place_ports(model);
    std::optional<Position> corner;
    for (const Block& block : model.blocks) {
        if (is_placed(block)) {
            const Position at = model.layout[block.name];
            corner = {std::min(corner.value_or(at).x, at.x), std::max(corner.value_or(at).y, at.y + band_pitch)};
        }
    }
    Model unplaced = model;
    std::erase_if(unplaced.blocks, is_placed);
    tidy(unplaced);
    const Position offset = corner.value_or(Position{});
    for (const auto& [name, at] : unplaced.layout)
        model.layout[name] = {at.x + offset.x, at.y + offset.y};
}

Position free_position(const Model& model, BlockKind kind, Position wanted) {
    constexpr double margin = 2 * grid_step;
    const Size size = card_size(kind);
    Position at{on_grid(wanted.x), on_grid(wanted.y)};
    for (const auto& [top, bottom] : spans_in_column(model, at.x, size.width))
        if (top < at.y + size.height && at.y < bottom)
            at.y = on_grid(bottom + margin);
    return at;
}

void make_room(Model& model, const Block& block) {
    constexpr double margin = 4 * grid_step;
    const Size size = card_size(block.kind);
    Position& at = model.layout[block.name];
    for (const auto& [top, bottom] : spans_in_column(model, at.x, size.width, &block)) {
        const double lacking = on_grid(at.y + size.height + margin - top);
        if (top < at.y && at.y < bottom) {
            at.y = on_grid(bottom + margin);
        } else if (top >= at.y && top < at.y + size.height) {
            for (auto& [name, other] : model.layout)
                other.y += name != block.name && other.y >= top ? lacking : 0;
            for (Label& label : model.labels)
                label.at.y += label.at.y >= top ? lacking : 0;
            return;
        }
    }
}

} // namespace takt
