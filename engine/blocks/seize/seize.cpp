#include "engine/blocks/kind.hpp"
#include "engine/moves/loans.hpp"
#include "engine/moves/travel.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

struct SeizePlan final : NodePlan {
    void compile(Fields& fields) override {
        if (!fields.has("resources"))
            fields.warn("resources", "it names no resource, so entities just pass through");
        claims = fields.claims("resources");
        preempts = fields.choice<bool>("preempt") && !claims.empty();
        starts_work = can_stand_still = true;
        is_selective = may_refuse = !claims.empty();
        Plan& plan = fields.compiler.plan;
        plan.has_loans |= preempts;
        for (const Claim& claim : claims) {
            judges_each |= claim.is_for_same || claim.varies();
            for (const Index resource : preempts ? plan.suppliers(claim.resource) : std::span<const Index>())
                plan.resources[resource].is_numbered = plan.resources[resource].can_be_taken = true;
        }
    }
    std::unique_ptr<Node> make_node(const Plan& plan) const override;
};

class Seize final : public Passage<Seize, SeizePlan> {
public:
    Seize(const SeizePlan& own, const Plan& plan) : Passage(own), waits_(plan) {}

    bool accepts(Run& run, Entity& entity, Index) override {
        const Claim* lacking = first_lacking(run, plan->claims, &entity);
        if (!lacking || (plan->preempts && can_borrow(run, plan->claims, entity)))
            return true;
        plan->preempts ? enlist_for_all(run, plan->claims, entity) : enlist(run, plan->claims, *lacking, entity);
        return false;
    }

    Needs needs_to_enter(const Run& run, const Entity& entity, Index) const override {
        Needs needs;
        add_needs(run, plan->claims, &entity, index, needs);
        return needs;
    }

    /// The units come first, since the `set` may change what they were promised by.
    void enter(Run& run, Entity& entity, Index) override {
        // One that is created on demand has not been ready before.
        const Tick wait = std::max<Tick>(run.now - entity.since, 0);
        if (run.tracks_units) [[unlikely]]
            make_room(run, entity);
        else
            for (const Claim& claim : plan->claims)
                run.holdings.add(entity, claim);
        take_units(run, plan->claims, {Taker::seized, index, entity.index}, wait);
        begin_stay(run, entity);
        waits_[entity.type].add(wait, no_time);
        if (plan->calls != none) [[unlikely]]
            if (const Tick there = arrival_of(run, run.staff.held_by(entity.index, Taker::seized)); there > run.now)
                return run.timers.set(entity, there);
        offer(run, entity);
    }

    void on_timer(Run& run, Entity& entity) override { offer(run, entity); }
    Wait waits_for(const Run&, const Entity&) const override {
        return {.doing = "What it has seized is on its way, and is here", .before_timer = " at"};
    }
    std::string_view timer_text(const Run&, const Timer&) const override { return "its units are there"; }

    Move other_move(Run& run) override { return best_repayment(run, *this); }
    void make_other_move(Run& run, const Move& move) override { repay(run, *move.entity, *this); }

    void show(const Run& run, BlockView& view, std::size_t) const override {
        view.waiting += inside.value();
        try {
            view.outside = count_waiting_for(const_cast<Run&>(run), *this); // which it leaves as it is
        } catch (const RunFault&) {
            view.outside = 0; // the run itself reports a condition that cannot be worked out
        }
    }

    const ObservationsByType* observations() const override { return &waits_; }
    void clear_own_statistics(Tick) override { waits_.clear(); }
    std::size_t further_bytes() const override { return waits_.bytes(); }

private:
    [[gnu::noinline]] void make_room(Run& run, const Entity& entity) {
        if (has_units(run, plan->claims, &entity))
            return;
        if (plan->preempts)
            borrow(run, plan->claims, entity, *this);
        if (!has_units(run, plan->claims, &entity))
            run.fault(index,
                      fmt::format("{} was let in by what its generator's set then changed. Give that to its type.",
                                  run.entity_text(entity)));
    }

    ObservationsByType waits_;
};

std::unique_ptr<Node> SeizePlan::make_node(const Plan& plan) const {
    return std::make_unique<Seize>(*this, plan);
}

const FigureList& seize_figures() {
    static const FigureList figures = joined({stay_figures(), wait_figures()});
    return figures;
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
            .fields = with_routing_and_common_fields(
                {{.key = "resources",
                  .label = "Resources",
                  .type = FieldType::units,
                  .help = "The units to take.",
                  .reach = Reach::condition},
                 {.key = "preempt",
                  .label = "Urgent entities",
                  .type = FieldType::choice,
                  .section = "Interruptions",
                  .help = "Whether a higher priority takes units that others have seized. Those stand still until they "
                          "have them back.",
                  .choices = {{"", "Wait their turn"}, {"resume", "Take units from others"}}}}),
            .caption = seize_caption,
            .figures = seize_figures,
            .makeup = make_plan<SeizePlan>};
}

} // namespace takt::inline core
