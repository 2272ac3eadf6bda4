#include "engine/blocks/kind.hpp"
#include "engine/moves/finishing.hpp"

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

    /// A member has gone as far along its own route as its carrier, and has spent the step's time if that has.
    static void catch_up(Run& run, Entity& member, const Entity& carrier) {
        const Index steps_taken = run.batches.of(carrier).steps_taken;
        for (Index taken = 0; taken < steps_taken; ++taken) {
            const Step& step = run.plan->steps[member.step];
            member.is_in_step = step.node != none;
            const bool is_to_be_spent = member.is_in_step && carrier.is_in_step && taken + 1 == steps_taken;
            member.step_time = is_to_be_spent ? time_of_step(run, member, step) : no_time;
            member.step += member.is_in_step ? 1 : 0;
        }
        if (!carrier.is_in_step) {
            member.is_in_step = false;
            member.step_time = no_time;
        }
        if (member.is_batch())
            run.batches.of(member).steps_taken += steps_taken;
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
