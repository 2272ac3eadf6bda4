#include "engine/edit/layout.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <ranges>
#include <span>
#include <sstream>
#include <unordered_map>

namespace takt {
namespace {

constexpr std::size_t most_blocks_for_dot = 150;
constexpr std::size_t most_flows_for_dot = 400;
/// Among blocks that only routes join.
constexpr std::size_t most_legs_for_dot = 40;
constexpr double column_gap = 60;
constexpr double caption_gap = 110;
constexpr double row_pitch = 170;
/// Leaves room for the link that runs back from the end of one band to the start of the next.
constexpr double band_pitch = 200;

/// A block's column, counted from 0, and its height among the others.
struct Spot {
    std::size_t column = 0;
    double y = 0;
};

double on_grid(double value) {
    return std::round(value / grid_step) * grid_step;
}

/// Empty if `dot` gave no answer. The graph holds numbers alone, so no name reaches the shell or Graphviz.
std::vector<Spot> spots_from_dot(std::size_t blocks, const Flows& flows) {
    std::string command = "echo 'digraph{rankdir=LR;nodesep=0.1;nslimit=4;node[shape=box,width=1,height=0.9];";
    for (std::size_t n = 0; n < blocks; ++n)
        command += fmt::format("{};", n);
    for (const auto& [from, to] : flows)
        command += fmt::format("{}->{};", from, to);
    command += "}' | timeout 1 dot -Tplain 2>/dev/null";

    // NOLINTNEXTLINE(bugprone-command-processor): see above
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
    std::string answer;
    for (int c = 0; pipe && (c = std::fgetc(pipe.get())) != EOF;)
        answer += static_cast<char>(c);

    std::vector<Position> inches;
    std::set<double> columns;
    std::istringstream lines(answer);
    for (std::string word; lines >> word;) {
        Position at;
        if (word == "node" && lines >> word >> at.x >> at.y) {
            inches.push_back({at.x, -at.y}); // Graphviz counts heights upwards.
            columns.insert(at.x);
        }
    }
    std::vector<Spot> spots;
    if (inches.size() == blocks)
        for (const Position& at : inches)
            spots.push_back(
                {static_cast<std::size_t>(std::distance(columns.begin(), columns.find(at.x))), at.y * row_pitch});
    return spots;
}

/// One block to a column, each as soon as possible after the one that feeds it.
std::vector<Spot> spots_in_flow_order(std::size_t blocks, const Flows& flows) {
    std::vector<Spot> spots(blocks);
    std::vector<bool> placed(blocks);
    std::size_t column = 0;
    for (std::size_t start = 0; start < blocks; ++start) {
        for (std::vector open{start}; !open.empty();) {
            const std::size_t block = open.back();
            open.pop_back();
            if (placed[block])
                continue;
            placed[block] = true;
            spots[block].column = column++;
            for (auto flow = flows.lower_bound({block, 0}); flow != flows.end() && flow->first == block; ++flow)
                open.push_back(flow->second);
        }
    }
    return spots;
}

/// Where routes lead to and fro, no arrow would be short. Blocks then fill a grid, by how far along its route an entity
/// usually is when it gets there.
std::vector<Spot> spots_in_grid(const Model& model) {
    std::unordered_map<std::string_view, std::pair<double, double>> progress;
    const Catalogue catalogue(model);
    for (const EntityType& type : catalogue.types()) {
        for (const auto& [n, step] : std::views::enumerate(type.route)) {
            for_each_alternative(step, [&](const auto& one) {
                progress[one.at].first += static_cast<double>(n + 1) / static_cast<double>(type.route.size());
                ++progress[one.at].second;
            });
        }
    }
    auto order = std::ranges::to<std::vector>(std::views::iota(0uz, model.blocks.size()));
    std::ranges::stable_sort(order, {}, [&](std::size_t block) {
        const auto [sum, visits] = progress[model.blocks[block].name];
        return visits > 0 ? sum / visits : 0;
    });
    const auto rows = static_cast<std::size_t>(std::ceil(std::sqrt(0.7 * static_cast<double>(order.size()))));
    std::vector<Spot> spots(order.size());
    for (std::size_t n = 0; n < order.size(); ++n)
        spots[order[n]] = {n / rows, static_cast<double>(n % rows) * row_pitch};
    return spots;
}

/// Folds the columns into bands, like the lines of a text, so that the whole has about the shape of a screen.
void set_in_bands(Model& model, const std::vector<Spot>& spots) {
    std::vector<std::vector<std::size_t>> columns(std::ranges::max(spots, {}, &Spot::column).column + 1);
    for (std::size_t block = 0; block < spots.size(); ++block)
        columns[spots[block].column].push_back(block);
    std::set<std::string_view> captioned;
    for (const Link& link : model.links)
        if (!link.when.empty() || !link.weight.empty() || link.on != LinkRole::ordinary)
            captioned.insert(link.from);

    const double widest = std::max(5.0, std::sqrt(2.0 * static_cast<double>(spots.size())));
    const auto count = static_cast<double>(columns.size());
    const auto per_band = static_cast<std::size_t>(std::ceil(count / std::ceil(count / std::ceil(widest))));
    double top = 0;
    for (std::size_t first = 0; first < columns.size(); first += per_band) {
        const std::span band(&columns[first], std::min(per_band, columns.size() - first));
        std::set<double> heights;
        for (const auto& column : band)
            for (const std::size_t block : column)
                heights.insert(spots[block].y);
        double left = 0;
        for (const auto& column : band) {
            double width = 0;
            for (const std::size_t number : column) {
                const Block& block = model.blocks[number];
                model.layout[block.name] = {left, on_grid(top + spots[number].y - *heights.begin())};
                width = std::max(width, card_size(block.kind).width +
                                            (captioned.contains(block.name) ? caption_gap : column_gap));
            }
            left += width;
        }
        top += *heights.rbegin() - *heights.begin() + band_pitch;
    }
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
    for (const Link& link : model.links)
        add(link.from, link.to);
    const Catalogue catalogue(model);
    for (std::size_t n = 0; n < catalogue.types().size(); ++n) {
        for (const RouteLeg& leg : legs_of(catalogue.route_of(n))) {
            add(leg.from, leg.to);
            if (!leg.from.empty())
                continue;
            for (const Block& block : model.blocks)
                if (creates(block, catalogue.types()[n]))
                    add(block.name, leg.to);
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

void tidy(Model& model) {
    model.layout.clear();
    if (model.blocks.empty())
        return;
    const Flows flows = flows_of(model);
    std::vector<Spot> spots;
    if (model.links.empty() && flows.size() > std::max(most_legs_for_dot, 2 * model.blocks.size()))
        spots = spots_in_grid(model);
    else if (model.blocks.size() <= most_blocks_for_dot && flows.size() <= most_flows_for_dot)
        spots = spots_from_dot(model.blocks.size(), flows);
    set_in_bands(model, spots.empty() ? spots_in_flow_order(model.blocks.size(), flows) : spots);
}

void place_unplaced(Model& model) {
    const auto is_placed = [&](const Block& block) { return model.layout.contains(block.name); };
    if (std::ranges::all_of(model.blocks, is_placed))
        return;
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
