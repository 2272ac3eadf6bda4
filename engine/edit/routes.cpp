#include "engine/edit/routes.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/expression/syntax.hpp"

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

/// From left to right.
std::vector<Syntax> spelled_positions(const std::string& next) {
    std::vector<Syntax> found;
    const auto gather = [&](this const auto& self, const Syntax& part) -> void {
        if (part.form == Syntax::Form::number && part.number >= 1 && part.number < 1e9)
            found.push_back(part);
        for (const auto& [n, argument] : std::views::enumerate(part.arguments))
            if ((part.word == "if" && n > 0) || (part.word == "discrete" && n % 2 == 0) || part.word == "sequence")
                self(argument);
    };
    try {
        if (!next.empty())
            gather(parse_expression(next));
    } catch (const ExpressionError&) {
        return {};
    }
    return found;
}

} // namespace

std::vector<std::size_t> jumps_in(const std::string& next) {
    std::vector<std::size_t> positions;
    for (const Syntax& position : spelled_positions(next))
        positions.push_back(static_cast<std::size_t>(position.number));
    return positions;
}

std::string with_jumps_moved(std::string next, const std::function<std::size_t(std::size_t)>& moved) {
    for (const Syntax& position : spelled_positions(next) | std::views::reverse)
        if (const auto old = static_cast<std::size_t>(position.number); moved(old) != old)
            next.replace(position.begin, position.end - position.begin, std::to_string(moved(old)));
    return next;
}

void remove_stops(std::vector<RouteStep>& route, const std::function<bool(const std::string&)>& is_removed) {
    std::vector<RouteStep> kept;
    std::vector<std::size_t> positions;
    for (RouteStep& step : route) {
        positions.push_back(kept.size() + 1);
        const bool had_alternatives = !step.any.empty();
        std::erase_if(step.any, [&](const Alternative& one) { return is_removed(one.at); });
        if (had_alternatives ? !step.any.empty() : !is_removed(step.at))
            kept.push_back(std::move(step));
    }
    positions.push_back(kept.size() + 1);
    for (RouteStep& step : kept)
        step.next = with_jumps_moved(
            step.next, [&](std::size_t old) { return old <= positions.size() ? positions[old - 1] : old; });
    route = std::move(kept);
}

bool creates(const Block& block, const EntityType& type) {
    if (block.kind != BlockKind::generator)
        return false;
    const Value& named = block.fields["type"];
    return named.text == type.name || named.table.contains(type.name) ||
           (block.fields.contains("mix") && attribute_called(type, block.fields["mix"].text));
}

std::vector<RouteLeg> legs_of(const std::vector<RouteStep>& route) {
    std::vector<RouteLeg> legs;
    const auto stops_at = [&](std::size_t position) {
        std::vector<std::string_view> stops;
        if (position == 0 || position > route.size())
            stops.emplace_back();
        else
            for_each_alternative(route[position - 1], [&](const auto& one) { stops.emplace_back(one.at); });
        return stops;
    };
    const auto add = [&](std::size_t from, std::size_t to, RouteLeg::Sort sort) {
        for (const std::string_view start : stops_at(from))
            for (const std::string_view end : stops_at(to))
                legs.push_back({start, end, sort, to});
    };
    std::size_t last_sure = 0;
    for (std::size_t position = 1; position <= route.size() + 1 && !route.empty(); ++position) {
        add(position - 1, position, RouteLeg::Sort::onward);
        if (position > route.size() || route[position - 1].when.empty()) {
            if (last_sure + 1 < position)
                add(last_sure, position, RouteLeg::Sort::skip);
            last_sure = position;
        }
        if (position <= route.size())
            for (const std::size_t target : jumps_in(route[position - 1].next))
                if (target != position + 1)
                    add(position, target, RouteLeg::Sort::jump);
    }
    return legs;
}

} // namespace takt
