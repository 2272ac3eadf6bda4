#include "engine/blocks/kind.hpp"
#include "engine/moves/finishing.hpp"
#include "engine/moves/routes.hpp"

namespace takt::inline core {
namespace {

struct UnbatchPlan final : NodePlan {
    void compile(Fields&) override {
        unpacks = true;
        yield = no_figure;
    }
    std::unique_ptr<Node> make_node(const Plan&) const override;
};

class Unbatcher final : public Passage<Unbatcher, UnbatchPlan> {
public:
    using Passage::Passage;

    void enter(Run& run, Entity& entity, Index) override {
        if (!entity.is_batch())
            return set_free(run, entity);
        refuse_if_holding(run, *this, entity, "is a batch that is taken apart");
        run.agenda.hold();
        for (const Index member : run.batches.of(entity).members) {
            catch_up(run, run.entities[member], entity);
            set_free(run, run.entities[member]);
        }
        run.population.remove_carrier(run.entities, run.batches, entity);
    }

private:
    void set_free(Run& run, Entity& entity) {
        begin_stay(run, entity);
        offer(run, entity);
    }
};

std::unique_ptr<Node> UnbatchPlan::make_node(const Plan&) const {
    return std::make_unique<Unbatcher>(*this);
}

std::string unbatch_caption(const CaptionWords&) {
    return "members go on singly";
}

} // namespace

Kind describe_unbatch() {
    return {.id = BlockKind::unbatch,
            .key = "unbatch",
            .label = "Unbatch",
            .group = "Combine",
            .help = "Lets the members of a batch go on singly.",
            .fields = with_routing_and_common_fields({}),
            .caption = unbatch_caption,
            .figures = stay_figures,
            .makeup = make_plan<UnbatchPlan>};
}

} // namespace takt::inline core
