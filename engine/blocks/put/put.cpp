#include "engine/blocks/stock/stock.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

struct PutPlan final : NodePlan {
    void compile(Fields& fields) override { puts = compile_stock_uses(fields); }

    /// Whether a quantity fits is asked again and again, and before the entity enters.
    void complete(Compiler& compiler) override {
        for (const auto& [stock, quantity] : puts) {
            const auto& of_stock = plan_of<StockPlan>(compiler.plan, stock);
            if (!of_stock.room || std::isinf(of_stock.room.value))
                continue;
            limited.push_back({stock, quantity});
            const Usage& usage = quantity.usage();
            is_selective = may_refuse = true;
            judges_each |= usage.entity || of_stock.by_type;
            const auto decides = [&](const Assignment& set) {
                return std::ranges::contains(usage.readings, set.target) ||
                       (of_stock.by_type && set.target.source == Source::type);
            };
            const auto refuse = [&](std::string_view advice) {
                compiler.error(quantity.origin->place,
                               fmt::format(R"(it must fit into "{}" before the entity enters, so {})",
                                           compiler.plan.name_of(stock), advice));
            };
            if (usage.draws || usage.clock)
                refuse("it may not draw or read the clock. Set an attribute in an earlier block.");
            else if (std::ranges::any_of(sets, decides) || std::ranges::any_of(step_sets, decides))
                refuse("it cannot depend on what is set here. Set that in an earlier block.");
            else if (quantity.is_constant() && of_stock.room.is_constant() && quantity.value > of_stock.room.value)
                refuse(fmt::format("it can be at most {:g}", of_stock.room.value));
            else if (usage.state)
                compiler.plan.followers.push_back({quantity, index});
        }
    }

    std::unique_ptr<Node> make_node(const Plan&) const override;

    /// Those of its `puts` whose stock has a capacity.
    std::vector<StockUse> limited;
};

class Put final : public Passage<Put, PutPlan> {
public:
    using Passage::Passage;

    bool accepts(Run& run, Entity& entity, Index) override {
        return std::ranges::all_of(own_plan().limited, [&](const StockUse& use) { return fits(run, use, entity); });
    }

    Needs needs_to_enter(const Run& run, const Entity& entity, Index) const override {
        Needs needs;
        // Reading these quantities leaves the run as it is. Some say nothing of an entity that is none in particular.
        for (const StockUse& use : own_plan().limited)
            if (entity.index != none ||
                (use.quantity.is_constant() && !plan_of<StockPlan>(*run.plan, use.stock).by_type))
                needs.push_back({.kind = Need::stock,
                                 .is_met = fits(const_cast<Run&>(run), use, entity),
                                 .node = use.stock,
                                 .port = Need::of_taking});
        return needs;
    }

    bool follow(Run& run) override {
        tell_of_room(run, *this);
        return false;
    }

    void enter(Run& run, Entity& entity, Index) override {
        begin_stay(run, entity);
        boost::container::small_vector<Amount, 4> amounts;
        for (const StockUse& use : plan->puts)
            amounts.push_back(read_amount(run, use.quantity, entity));
        for (std::size_t n = 0; n < amounts.size(); ++n)
            node<Stock>(run, plan->puts[n].stock).put(run, entity, amounts[n]);
        offer(run, entity);
    }

private:
    static bool fits(Run& run, const StockUse& use, const Entity& entity) {
        return node<Stock>(run, use.stock).has_room_for(run, entity, read_amount(run, use.quantity, entity));
    }
};

std::unique_ptr<Node> PutPlan::make_node(const Plan&) const {
    return std::make_unique<Put>(*this);
}

std::string put_caption(const CaptionWords& words) {
    return "puts " + words.units("stocks");
}

} // namespace

Kind describe_put() {
    return {.id = BlockKind::put,
            .key = "put",
            .label = "Put",
            .group = "Stock",
            .help = "Adds quantities to stocks. It takes an entity when they fit.",
            .fields = with_routing_and_common_fields(
                {stock_uses_field("The quantities to add. An entity that makes an order has it as quantity.")}),
            .caption = put_caption,
            .figures = stay_figures,
            .makeup = make_plan<PutPlan>};
}

} // namespace takt::inline core
