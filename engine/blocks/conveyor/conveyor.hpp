#pragma once

#include "engine/blocks/conveyor/belt.hpp"
#include "engine/blocks/facility/plan.hpp"

namespace takt::inline core {

struct ConveyorPlan final : NodePlan {
    void compile(Fields& fields) override;
    std::unique_ptr<Node> make_node(const Plan&) const override;

    /// In metres.
    double length = 0;
    double item = 0;
    BeltSize size;
    bool accumulates = true;
    /// 1 while it is on shift. Absent if it has none.
    Formula on_duty;
    /// All go by the calendar.
    std::vector<StopPlan> stops;

private:
    void compile_size(Fields& fields);
};

/// A belt. Only its first entity has a timer, or is ready, and its `capacity` is 0 while it cannot take another.
class Conveyor final : public NodeOf<Conveyor, ConveyorPlan> {
public:
    explicit Conveyor(const ConveyorPlan& own);

    // conveyor.cpp: carrying
    void enter(Run& run, Entity& entity, Index) override;
    void leave(Run& run, Entity& entity);
    void on_timer(Run& run, Entity& entity) override;
    void on_own_timer(Run& run, const Timer& timer) override;
    bool follow(Run& run) override;
    void clear_own_statistics(Tick now) override;
    std::size_t further_bytes() const override { return belt_.riders().size() * sizeof(Belt::Rider); }

    // stops.cpp
    void begin(Run& run) override;
    bool start_repair(Run& run, Index) override;

    // waits.cpp: what it says of itself
    Needs needs_to_enter(const Run& run, const Entity& entity, Index) const override;
    Wait waits_for(const Run& run, const Entity& entity) const override;
    void for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const override;
    Occupants occupants_for(const Run& run, const Entity& first) const override;
    std::vector<Stoppage> stoppages(const Run& run) const override;
    std::string why_full(const Run& run) const override;
    std::string why_not_gone(Run&, const Entity&, const std::string& reasons) override;
    std::string_view timer_text(const Run& run, const Timer& timer) const override;
    void show_movement(const Run& run, Snapshot& snapshot) const override;
    bool may_stir(const Run&) const override { return inside.value() > 0; }

    Peak peak;
    /// Each is 1 or 0, and the last three only while it is on duty.
    Level duty, blocked, down, planned;
    std::int64_t failures = 0;

private:
    bool is_working() const { return duty.value() > 0 && stop_ == none; }
    bool awaits_repair(const Run& run) const;

    /// To be called after any change.
    void replan(Run& run);
    /// The same after it has gone on or off duty, or a stop has begun or ended.
    void switch_over(Run& run, bool was_working);
    void time_first(Run& run);

    void on_stop_timer(Run& run, std::uint32_t detail);
    void restart_clock(Run& run, Index stop, bool is_first);
    void begin_due_stop(Run& run);
    void end_stop(Run& run);

    Belt belt_;
    bool first_is_at_end_ = false;
    /// That of the timer for the next free place at its start.
    Tick room_at_ = never;
    /// Of the plan's stops, the one that it is in and since when, and a bit for each that has fallen due but not begun.
    Index stop_ = none;
    Tick stopped_at_ = 0;
    std::uint32_t due_ = 0;
    /// By stop, for those at set times.
    std::vector<Tick> last_due_;
};

} // namespace takt::inline core
