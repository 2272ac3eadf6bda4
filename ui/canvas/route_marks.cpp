#include "ui/canvas/route_marks.hpp"

#include "engine/data/catalogue.hpp"
#include "ui/style/text.hpp"

#include <ranges>

namespace takt::ui {
namespace {

constexpr std::size_t most_steps_drawn = 30;
/// How many steps before and after the one in focus are drawn of a longer route.
constexpr int steps_around = 4;
constexpr int most_steps_listed = 4;

} // namespace

RouteMarks::RouteMarks(const Model& model, const Diagram& diagram, const std::string& type, int focus) {
    const Catalogue catalogue(model);
    const auto found = std::ranges::find(catalogue.types(), type, &EntityType::name);
    if (found == catalogue.types().end())
        return;
    type_number = static_cast<int>(found - catalogue.types().begin()) + 1;
    const std::vector<RouteStep>& route = catalogue.route_of(type_number - 1);
    const auto is_drawn = [&](auto position) {
        return route.size() <= most_steps_drawn || std::abs(static_cast<int>(position) - focus) <= steps_around;
    };

    const auto source = std::ranges::find_if(model.blocks, [&](const Block& block) { return creates(block, *found); });
    const int first_card = source == model.blocks.end() ? -1 : static_cast<int>(source - model.blocks.begin());
    for (const RouteLeg& leg : legs_of(route)) {
        const int from = leg.from.empty() ? first_card : diagram.card_named(qt(leg.from));
        const int to = diagram.card_named(qt(leg.to));
        const auto is_same = [&](const Arrow& other) { return other.from == from && other.to == to; };
        if (from >= 0 && to >= 0 && is_drawn(leg.step) && std::ranges::none_of(arrows, is_same))
            arrows.push_back({from, to, leg.sort, diagram.path_between(from, to)});
    }

    std::map<int, QStringList> steps;
    for (const auto& [n, step] : std::views::enumerate(route)) {
        for_each_alternative(step, [&](const auto& one) {
            const int card = diagram.card_named(qt(one.at));
            if (card >= 0 && is_drawn(n + 1))
                steps[card] << QString::number(n + 1);
            if (card >= 0 && n + 1 == focus)
                focused.push_back(card);
        });
    }
    for (const auto& [card, numbers] : steps)
        visits[card] =
            "step " + numbers.mid(0, most_steps_listed).join(", ") + (numbers.size() > most_steps_listed ? "…" : "");
}

} // namespace takt::ui
