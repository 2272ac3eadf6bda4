#include "engine/blocks/stock/stock.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {

std::vector<StockUse> compile_stock_uses(Fields& fields) {
    if (!fields.has("stocks"))
        fields.warn("stocks", "it names no stock, so entities just pass through");
    std::vector<StockUse> uses;
    for (const auto& [name, value] : fields["stocks"].table) {
        const Index stock = fields.compiler.stock_named(name, fields.place("stocks", name));
        const Formula quantity = fields.formula("stocks", name, value.text.empty() ? "1" : value.text);
        if (std::ranges::contains(uses, stock, &StockUse::stock))
            fields.compiler.error(fields.place("stocks", name), "it names this stock twice");
        else if (stock != none && quantity)
            uses.push_back({stock, quantity});
    }
    return uses;
}

void StockPlan::compile(Fields& fields) {
    by_type = fields.choice<int>("by") == 1;
    initial = fields.formula("initial");
    room = fields.formula("capacity");
    compile_reordering(fields);
    std::vector<const Formula*> all{&initial, &room, &at, &cards, &quantity, &up_to, &lead_time};
    if (payer != none) {
        const PayerPlan& prices = fields.compiler.plan.payers[payer];
        hold = prices.rate(Cause::hold);
        shortage = prices.rate(Cause::shortage);
        for (const Formula& rate : prices.rates)
            all.push_back(&rate);
    }
    choose_types(fields, all);

    if (room.usage().changes())
        fields.error("capacity", "it is fixed, so it may read only parameters and the attributes of a type");
    if (initial.is_constant() && room.is_constant() && initial.value > room.value)
        fields.error("initial", "it is above the capacity");
    for (const Formula* term : {&at, &cards, &up_to, &hold, &shortage}) {
        has_changing_terms |= term->usage().changes();
        if (term->usage().clock && (!every || term == &hold || term == &shortage))
            fields.compiler.error(term->origin->place, "it cannot follow the clock. Use a schedule.");
        else if (term->usage().state)
            fields.follow(*term);
    }
}

void StockPlan::compile_reordering(Fields& fields) {
    const auto has = [&](const char* key) { return fields.has(std::string("reorder.") + key); };
    at = fields.formula("reorder.at");
    cards = fields.formula("reorder.cards");
    quantity = fields.formula("reorder.quantity", "",
                              has("cards") && !has("quantity") ? "1" : fields["reorder.quantity"].text);
    up_to = fields.formula("reorder.up_to");
    every = fields.formula("reorder.every");
    lead_time = fields.formula("reorder.lead_time");
    if (!has("at") && !has("cards") && !has("up_to")) {
        if (has("quantity") || has("every") || has("lead_time"))
            fields.error("reorder.at", "to reorder, it needs the position at which it does so");
    } else if (has("at") && !has("quantity") && !has("up_to")) {
        fields.error("reorder.quantity", "say how much to order: a quantity, or up to which position");
    }
    if (quantity.is_constant() && quantity.value <= 0)
        fields.error("reorder.quantity", "it must be above 0");
    if (cards && (quantity.usage().draws || quantity.usage().changes()))
        fields.error("reorder.quantity", "what a card stands for is fixed, so it may not draw or change");
    if (every && (every.ticks == 0 || every.ticks >= never))
        fields.error("reorder.every", "it must be a time above 0");
    if (at.is_constant() && up_to.is_constant() && up_to.value < at.value)
        fields.error("reorder.up_to", "it must not be below the reorder point");
}

/// It keeps the types that have every attribute that its fields read.
void StockPlan::choose_types(Fields& fields, const std::vector<const Formula*>& formulas) {
    Compiler& compiler = fields.compiler;
    std::set<Index> read;
    for (const Formula* formula : formulas) {
        if (!by_type && formula->usage().entity)
            compiler.error(formula->origin->place,
                           "only a stock that is kept by type can read a type or its attributes");
        for (const Reading reading : formula->usage().readings)
            if (reading.source == Source::attribute)
                read.insert(reading.index);
    }
    if (!by_type)
        return;
    const std::vector<EntityType>& declared = compiler.symbols.catalogue().types();
    types.clear();
    shelves.assign(compiler.plan.named_types, none);
    for (Index type = 1; type < shelves.size(); ++type) {
        const auto has_attribute = [&](Index slot) {
            return type <= declared.size() && attribute_called(declared[type - 1], compiler.symbols.attributes()[slot]);
        };
        if (std::ranges::all_of(read, has_attribute)) {
            shelves[type] = static_cast<Index>(types.size());
            types.push_back(type);
        }
    }
    if (types.empty())
        fields.error("by", shelves.size() > 1 ? "no type has all the attributes that this stock reads"
                                              : "the model has no types");
}

void StockPlan::wire(const Plan& plan) {
    for (const auto& node : plan.nodes) {
        if (std::ranges::contains(node->puts, index, &StockUse::stock))
            putters.push_back(node->index);
        if (node->replenishes == index && maker == none)
            maker = node->index;
    }
}

void StockPlan::check(Compiler& compiler) const {
    const Plan& plan = compiler.plan;
    const bool is_made = reorders_stock() && !lead_time;
    if (is_made && maker == none)
        compiler.error(compiler.place_of(index, "reorder.lead_time"),
                       "nothing fills its orders. Give a lead time, or add a generator that replenishes this stock.");
    else if (is_made && putters.empty())
        compiler.error(compiler.place_of(maker, "replenishes"),
                       fmt::format(R"(no block puts into "{}". Lead these orders to a put.)", plan.name_of(index)));
    for (const auto& node : plan.nodes) {
        if (node->replenishes != index || (is_made && node->index == maker))
            continue;
        compiler.error(compiler.place_of(node->index, "replenishes"),
                       fmt::format(R"("{}" {})", plan.name_of(index),
                                   is_made ? fmt::format(R"(is already replenished by "{}")", plan.name_of(maker))
                                   : lead_time
                                       ? "has a lead time, so its orders come from outside. Remove that to have "
                                         "them made here."
                                       : "never orders. Give it kanban cards or a reorder point."));
    }
}

std::unique_ptr<Node> StockPlan::make_node(const Plan&) const {
    return std::make_unique<Stock>(*this);
}

} // namespace takt::inline core
