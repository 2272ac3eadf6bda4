#pragma once

#include "engine/blocks/kind.hpp"
#include "engine/moves/finishing.hpp"

namespace takt::inline core {

struct SinkPlan final : NodePlan {
    void compile(Fields& fields) override;
    std::unique_ptr<Node> make_node(const Plan& plan) const override;

    Formula stop_after, target;
};

class Sink final : public Passage<Sink, SinkPlan> {
public:
    Sink(const SinkPlan& own, const Plan& plan) : Passage(own), flow_times(plan) {}

    void begin(Run& run) override {
        if (own_plan().stop_after)
            quota = read_count(run, own_plan().stop_after);
    }

    void enter(Run& run, Entity& entity, Index) override {
        inside.add_untimed(1);
        admit(run, entity);
        inside.add_untimed(-1);
        quota -= finish(run, *this, entity, flow_times, own_plan().target);
        if (quota <= 0)
            run.end = run.now;
    }

    const ObservationsByType* observations() const override { return &flow_times; }
    const Formula* target() const override { return &own_plan().target; }
    void clear_own_statistics(Tick) override { flow_times.clear(); }
    std::size_t further_bytes() const override { return flow_times.bytes(); }

    ObservationsByType flow_times;
    /// How many more may leave here before the run ends.
    std::int64_t quota = unlimited;
};

} // namespace takt::inline core
