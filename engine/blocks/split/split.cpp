#include "engine/blocks/kind.hpp"
#include "engine/model/limits.hpp"
#include "engine/moves/accounts.hpp"
#include "engine/moves/records.hpp"

#include <fmt/format.h>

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
        // All are read first, since the original changes as it is offered.
        FewIndices counts;
        for (const LinkPlan& link : plan->links)
            counts.push_back(
                link.changing_count
                    ? static_cast<Index>(std::min(read_count(run, link.changing_count, entity), limits::entities + 1))
                    : link.count);
        run.agenda.hold();
        bool is_sent = false;
        for (Index link = 0; link < counts.size(); ++link) {
            for (Index sent = 0; sent < counts[link]; ++sent) {
                Entity& part = std::exchange(is_sent, true) ? add_copy(run, original) : entity;
                part.link = link;
                offer(run, part);
            }
        }
        if (!is_sent)
            run.fault(index, fmt::format("the counts of all its links are 0 for {}, which must go somewhere",
                                         run.entity_text(entity)));
    }

private:
    Entity& add_copy(Run& run, Index original) {
        Entity& copy = run.population.add_copy(run.entities, run.batches, original);
        inside.add(1, run.now);
        if (!run.records.empty()) [[unlikely]]
            share_trips(run, run.entities[original], copy);
        if (run.plan->slots.has_accounts())
            account_for_copy(run, copy, run.entities[original]);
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
