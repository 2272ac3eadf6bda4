#include "engine/import/gpss/flow.hpp"

#include "engine/data/cells.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace takt::gpss {
namespace {

std::vector<std::size_t> numbers_where(const std::deque<Node>& nodes, const auto& holds) {
    std::vector<std::size_t> numbers;
    for (std::size_t n = 0; n < nodes.size(); ++n)
        if (!nodes[n].is_gone && holds(nodes[n]))
            numbers.push_back(n);
    return numbers;
}

} // namespace

std::size_t Flow::add_like(const Node& other, std::string title) {
    nodes.push_back({.title = std::move(title), .line = other.line});
    return nodes.size() - 1;
}

std::vector<std::size_t> Flow::all(Node::Role role) const {
    return numbers_where(nodes, [=](const Node& node) { return node.role == role; });
}

std::vector<std::size_t> Flow::all(BlockKind kind) const {
    return numbers_where(nodes, [=](const Node& node) { return node.kind == kind; });
}

std::vector<std::vector<std::size_t>> Flow::feeders() const {
    std::vector<std::vector<std::size_t>> from(nodes.size());
    for (std::size_t n = 0; n < nodes.size(); ++n)
        if (!nodes[n].is_gone)
            for (const Exit& exit : nodes[n].exits)
                from[exit.to].push_back(n);
    return from;
}

void Flow::drop_unreachable() {
    std::vector<std::size_t> open = all(BlockKind::generator);
    for (const Displacement& displacement : std::views::values(displacements))
        if (displacement.to)
            open.push_back(*displacement.to);
    for (Node& node : nodes)
        node.is_gone = true;
    while (!open.empty()) {
        Node& node = nodes[open.back()];
        open.pop_back();
        if (std::exchange(node.is_gone, false))
            open.append_range(std::views::transform(node.exits, &Exit::to));
    }
}

std::optional<std::vector<double>> Flow::holdings(const Subject& subject) const {
    using enum Node::Role;
    std::vector<double> held(nodes.size(), -1);
    std::vector<std::pair<std::size_t, double>> open;
    for (const std::size_t generator : all(BlockKind::generator))
        open.emplace_back(generator, 0);
    if (const auto found = displacements.find(subject); found != displacements.end())
        if (const auto to = found->second.to)
            open.emplace_back(*to, found->second.gives_up_claim ? 0 : 1);
    while (!open.empty()) {
        auto [n, units] = open.back();
        open.pop_back();
        const Node& node = nodes[n];
        if (held[n] == units)
            continue;
        if (std::exchange(held[n], units) >= 0)
            return std::nullopt;
        if (node.role >= takes && node.subject == subject) {
            const auto moved = parse_number(node.units, '.');
            if (!moved)
                return std::nullopt;
            units += node.role == takes || node.role == joins ? *moved : -*moved;
        }
        if (units < 0 || (units > 0 && (node.kind == BlockKind::sink || node.kind == BlockKind::join)))
            return std::nullopt;
        // Copies start with nothing.
        for (const Exit& exit : node.exits)
            open.emplace_back(exit.to, node.kind == BlockKind::split && &exit != node.exits.data() ? 0 : units);
    }
    return held;
}

void Flow::warn(int line, std::string_view text) {
    if (std::string warning = fmt::format("line {}: {}", line, text); !std::ranges::contains(warnings, warning))
        warnings.push_back(std::move(warning));
}

std::string lines_text(const std::set<int>& lines) {
    std::vector<std::string> spans;
    for (const auto span : std::views::chunk_by(lines, [](int a, int b) { return a + 1 == b; }))
        spans.push_back(span.front() == span.back() ? fmt::to_string(span.front())
                                                    : fmt::format("{}-{}", span.front(), span.back()));
    return fmt::format("line{} {}", lines.size() == 1 ? "" : "s", fmt::join(spans, ", "));
}

} // namespace takt::gpss
