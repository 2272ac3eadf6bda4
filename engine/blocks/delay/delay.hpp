#pragma once

#include "engine/blocks/kind.hpp"

namespace takt::inline core {

struct DelayPlan final : NodePlan {
    void compile(Fields& fields) override {
        spends_time = can_stand_still = true;
        until = fields.formula("until");
        if (!fields.has("until"))
            time = fields.formula("time");
    }
    std::unique_ptr<Node> make_node(const Plan&) const override;

    Formula until;
};

class Delay final : public Passage<Delay, DelayPlan> {
public:
    using Passage::Passage;

    void enter(Run& run, Entity& entity, Index) override {
        begin_stay(run, entity);
        if (const Tick time = take_time(run, entity, plan->time); time > 0)
            run.timers.set(entity, run.now + time);
        else
            on_timer(run, entity);
    }

    void on_timer(Run& run, Entity& entity) override {
        entity.is_in_step = false;
        offer(run, entity);
    }

    Wait waits_for(const Run&, const Entity& entity) const override {
        return {entity.timer == 0 ? "It is delayed for good" : "It is delayed"};
    }
    std::string_view timer_text(const Run&, const Timer&) const override { return "delay ends"; }
};

} // namespace takt::inline core
