#include "engine/blocks/kind.hpp"

namespace takt::inline core {
namespace {

struct SplitPlan final : NodePlan {
    void compile(Fields&) override { splits = true; }
    std::unique_ptr<Node> make_node(const Plan&) const override;
};

class Split final : public Passage<Split, SplitPlan> {
public:
    using Passage::Passage;

    void enter(Run& run, Entity& entity, Index) override {
        begin_stay(run, entity);
        const Index original = entity.index;
        run.agenda.hold();
        for (Index link = 0; link < plan->links.size(); ++link) {
            for (Index sent = 0; sent < plan->links[link].count; ++sent) {
                Entity& part = link == 0 && sent == 0 ? entity : add_copy(run, original);
                part.link = link;
                offer(run, part);
            }
        }
    }

private:
    Entity& add_copy(Run& run, Index original) {
        Entity& copy = run.population.add_copy(run.entities, run.batches, original);
        inside.add(1, run.now);
        run.note(TraceEvent::Kind::created, index, &copy);
        return copy;
    }
};

std::unique_ptr<Node> SplitPlan::make_node(const Plan&) const {
    return std::make_unique<Split>(*this);
}

std::string split_caption(const CaptionWords&) {
    return "copies down each link";
}

} // namespace

Kind describe_split() {
    return {.id = BlockKind::split,
            .key = "split",
            .label = "Split",
            .group = "Combine",
            .help = "Sends the entity down the first link and copies of it down the others.",
            .fields = with_common_fields({}),
            .caption = split_caption,
            .figures = stay_figures,
            .makeup = make_plan<SplitPlan>};
}

} // namespace takt::inline core
