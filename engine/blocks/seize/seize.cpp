#include "engine/blocks/kind.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

struct SeizePlan final : NodePlan {
    void compile(Fields& fields) override {
        if (!fields.has("resources"))
            fields.warn("resources", "it names no resource, so entities just pass through");
        claims = fields.claims("resources");
        starts_work = true;
        is_selective = may_refuse = !claims.empty();
    }
    std::unique_ptr<Node> make_node(const Plan&) const override;
};

class Seize final : public Passage<Seize, SeizePlan> {
public:
    using Passage::Passage;

    bool accepts(Run& run, Entity& entity, Index) override {
        const Claim* lacking = first_lacking(run, plan->claims);
        if (lacking)
            enlist(run, *lacking, entity);
        return !lacking;
    }

    Needs needs_to_enter(const Run& run, const Entity&, Index) const override {
        Needs needs;
        add_needs(run, plan->claims, index, needs);
        return needs;
    }

    void enter(Run& run, Entity& entity, Index) override {
        begin_stay(run, entity);
        take_units(run, plan->claims);
        for (const Claim& claim : plan->claims)
            run.holdings.add(entity, claim);
        offer(run, entity);
    }
};

std::unique_ptr<Node> SeizePlan::make_node(const Plan&) const {
    return std::make_unique<Seize>(*this);
}

std::string seize_caption(const CaptionWords& words) {
    return "takes " + words.units("resources");
}

} // namespace

Kind describe_seize() {
    return {.id = BlockKind::seize,
            .key = "seize",
            .label = "Seize",
            .group = "Resources",
            .help = "Takes an entity when all the units are free. The entity keeps them until a release.",
            .fields = with_routing_and_common_fields({{.key = "resources",
                                                       .label = "Resources",
                                                       .type = FieldType::units,
                                                       .help = "The units to take.",
                                                       .reach = Reach::constant}}),
            .caption = seize_caption,
            .figures = stay_figures,
            .makeup = make_plan<SeizePlan>};
}

} // namespace takt::inline core
