#pragma once

#include "engine/blocks/facility/servers.hpp"

namespace takt::inline core {

/// Makes the queue's facility one whose servers work on all entities at once, or reports why it cannot be.
void share_servers(Compiler& compiler, const NodePlan& queue);
void check_shared_servers(Compiler& compiler, const NodePlan& queue);

/// A facility under processor sharing. With n entities on c servers, each advances at c / n of full speed, or at full
/// speed if that is less.
///
/// It holds them all, but counts the n - c that are too many in its queue, and the time that each loses as its wait
/// there. So both report what they would under any other order.
class SharedServers final : public NodeOf<SharedServers, FacilityPlan> {
public:
    using NodeOf::NodeOf;

    void enter(Run& run, Entity& entity, Index) override;
    void on_timer(Run& run, Entity& first) override;
    void leave(Run&, Entity&) { inside.add_untimed(-1); }

    Needs needs_to_enter(const Run&, const Entity&, Index) const override { return {}; }
    Wait waits_for(const Run&, const Entity&) const override;
    std::string_view timer_text(const Run&, const Timer&) const override { return "work ends, unless more come"; }
    void show(const Run& run, BlockView& view, std::size_t most_servers) const override;
    std::int64_t working_servers() const override { return own_plan().most; }
    double read(Index member) const override;
    Range range_of(Index, bool, bool) const override { return {0, as_figure(own_plan().most)}; }

    ServerTimes times(Tick span, Tick now) const {
        return {.work = busy_.area(now), .duty = TickSum{own_plan().most} * span};
    }
    std::pair<TickSum, TickSum> duty_time(const Run& run) const override {
        return {times(run.now - run.measured_from, run.now).duty, 0};
    }
    void clear_own_statistics(Tick now) override {
        busy_.clear(now);
        service = completed = 0;
    }
    std::size_t further_bytes() const override { return 0; }

    /// Since the warm-up.
    std::int64_t completed = 0;
    TickSum service = 0;
    static constexpr std::int64_t preempted = 0;
    static constexpr std::int64_t failures = 0;

private:
    /// The time that a tick of work takes at present.
    double slowdown() const { return std::max(1.0, as_figure(at_work_.size()) / as_figure(own_plan().most)); }
    Tick end_of(const Entity& entity) const;
    void catch_up(Run& run);
    void plan_next_end(Run& run);
    void finish(Run& run, Entity& entity);

    /// An entity's `rank` is the progress at which it is done, its `order` its work, and `since` when its wait began.
    Lane at_work_;
    /// The work, in ticks, that one would have had who had been here since the servers were last idle.
    double progress_ = 0;
    Tick progress_as_of_ = 0;
    Level busy_;
    std::int64_t counted_in_queue_ = 0;
};

} // namespace takt::inline core
