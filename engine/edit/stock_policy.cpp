#include "engine/edit/stock_policy.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/definitions.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/edit/structure.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/stocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt {

StockPolicy policy_of(const Block& stock) {
    const auto reorders = [](const Entry& field) { return field.name.starts_with("reorder."); };
    return stock.fields.contains("reorder.cards")        ? StockPolicy::kanban
           : stock.fields.contains("reorder.every")      ? StockPolicy::periodic_review
           : std::ranges::any_of(stock.fields, reorders) ? StockPolicy::reorder_point
                                                         : StockPolicy::none;
}

bool has_use_for(StockPolicy policy, std::string_view key) {
    using enum StockPolicy;
    if (key == "initial")
        return policy != kanban;
    if (!key.starts_with("reorder.") || policy == none)
        return !key.starts_with("reorder.");
    if (key == "reorder.at" || key == "reorder.up_to")
        return policy != kanban;
    return key == "reorder.cards"      ? policy == kanban
           : key == "reorder.every"    ? policy == periodic_review
           : key == "reorder.quantity" ? policy != periodic_review
                                       : true;
}

void set_policy(Model& model, Block& stock, StockPolicy policy) {
    using enum StockPolicy;
    const StockPolicy old = policy_of(stock);
    if (policy == old)
        return;
    Table& fields = stock.fields;
    std::erase_if(fields.entries, [&](const Entry& field) { return !has_use_for(policy, field.name); });
    const auto offer = [&](const char* key, const std::string& value) {
        if (!fields.contains(key))
            fields.set(key, value);
    };
    if (old == kanban)
        offer("initial", "20");
    if (policy == kanban) {
        offer("reorder.cards", "4");
        offer("reorder.quantity", "1");
    } else if (policy == reorder_point) {
        offer("reorder.at", "5");
        if (!fields.contains("reorder.up_to"))
            offer("reorder.quantity", "20");
    } else if (policy == periodic_review) {
        fields.set("reorder.at", {});
        offer("reorder.every", "60");
        offer("reorder.up_to", fields.contains("initial") ? fields["initial"].text : "20");
    }
    if (policy != none && !is_replenished(model, stock.name))
        offer("reorder.lead_time", "30");
}

bool is_replenished(const Model& model, const std::string& stock) {
    return std::ranges::any_of(model.blocks,
                               [&](const Block& block) { return block.fields["replenishes"].text == stock; });
}

void make_in_the_model(Model& model, const std::string& stock) {
    model.block(stock)->fields.set("reorder.lead_time", {});
    // In a row under all else, with the put below the stock.
    constexpr double gap = 5 * grid_step;
    const auto pitch = [](BlockKind kind) { return card_size(kind).width + gap; };
    Position at{model.layout[stock].x - pitch(BlockKind::generator) - pitch(BlockKind::machine_group), 0};
    at.y = std::ranges::max(model.layout | std::views::values | std::views::transform(&Position::y)) + 18 * grid_step;
    std::string last;
    const auto append = [&](BlockKind kind, const std::string& name, const char* key, const Value& value) {
        const std::string added = add_block(model, kind, at);
        const std::string wanted = fresh_name(names_in(model), name);
        rename(model, added, wanted);
        set_field(*model.block(wanted), key, value);
        if (!last.empty())
            add_link(model, last, wanted);
        last = wanted;
        at.x += pitch(kind);
    };
    append(BlockKind::generator, stock + " orders", "replenishes", stock);
    if (is_kept_by_type(*model.block(stock)))
        model.block(last)->fields.set("type", {});
    append(BlockKind::machine_group, "Make " + stock, "machines", {});
    append(BlockKind::put, "Fill " + stock, "stocks", Table{{stock, "quantity"}});
    append(BlockKind::sink, stock + " made", "stop_after", {});
}

std::vector<std::string> sawtooth_of(const Model& model, const Block& stock) {
    constexpr std::size_t most_types = 6;
    const std::string name = spelled(stock.name);
    const Catalogue catalogue(model);
    if (!is_kept_by_type(stock) || catalogue.types().empty()) {
        if (policy_of(stock) == StockPolicy::none)
            return {name + ".level"};
        return {name + ".level", name + ".position"};
    }
    std::vector<std::string> levels;
    for (const EntityType& type : catalogue.types() | std::views::take(most_types))
        levels.push_back(fmt::format("{}[{}].level", name, type.name));
    return levels;
}

} // namespace takt
