#pragma once

#include "engine/blocks/kind.hpp"

namespace takt::inline core {

class Carriage;

/// `capacity_section` is the heading under which the number of places folds away, if any.
FieldList waiting_fields(std::string_view capacity_section);

struct QueuePlan final : NodePlan {
    /// In the order of the field's choices.
    enum class Order : std::uint8_t { priority, fifo, lifo, random, shared, nearest };

    void compile(Fields& fields) override;
    void complete(Compiler& compiler) override;
    void wire(const Plan& plan) override;
    void check(Compiler& compiler) const override;
    std::unique_ptr<Node> make_node(const Plan& plan) const override;

    /// Whether the order of service cannot depend on anything about the entities but their priority.
    bool has_named_order() const { return order_by.empty(); }

    Order order = Order::priority;
    Index order_stream = none;
    std::vector<Formula> order_by;
    Formula patience, target;
    /// The machines of its group, if entities can come back from them.
    Index own_machines = none;
    /// Its waits do not all begin and end in it.
    bool has_carried_waits = false;
    /// Of a group whose machines take several at a time. Each is read from the first of a lane.
    struct {
        Formula size, least, max_wait;
    } loads;

private:
    void compile_loads(Fields& fields);
};

class Queue final : public NodeOf<Queue, QueuePlan> {
public:
    /// By this port comes one from the back of another queue.
    static constexpr Index jockey_port = 1;

    Queue(const QueuePlan& own, const Plan& plan)
        : NodeOf(own), is_simple_(own.offers_by_priority && !own.patience && !own.passes_through && !own.target &&
                                  !own.has_carried_waits && !own.dispatches),
          counts_plainly_(!own.target && !own.has_carried_waits), waits(plan) {
        has_other_moves = !own.links_from_back.empty();
    }

    bool accepts(Run& run, Entity& entity, Index) override;
    Needs needs_to_enter(const Run& run, const Entity& entity, Index) const override;

    bool takes_plain_path(const Run& run) const { return is_simple_ && NodeOf::takes_plain_path(run); }

    void enter(Run& run, Entity& entity, Index) override;

    [[gnu::always_inline]] void leave(Run& run, Entity& entity, Path path = Path::general) {
        if (path == Path::plain)
            return end_wait(run, entity, no_time);
        run.timers.cancel(entity);
        counts_plainly_ ? end_wait(run, entity, no_time) : leave_with_features(run, entity);
    }

    // The parts of entering. They are enough for an entity that must wait, if all have the same priority.

    void take_in(Run& run, Entity& entity, Path path = Path::general) {
        change_length(1, run.now);
        admit(run, entity, path);
        entity.since = run.now;
        entity.order = entered;
    }
    void join_line(Run& run, Entity& entity, Path path = Path::general) {
        ready.insert_newest(run.entities, entity,
                            path == Path::plain ? ReadySet::sole_lane : lane_for(run, *this, entity));
    }

    void on_timer(Run& run, Entity& entity) override;
    Move other_move(Run& run) override;
    void make_other_move(Run& run, const Move& move) override;
    void reorder(Run& run) override;
    Tick stand_still(Run& run, Entity& entity) override;
    void go_on(Run& run, Entity& entity, Tick due, Tick) override;

    bool may_stir(const Run&) const override { return !ready.empty(); }
    Occupants occupants_for(const Run& run, const Entity& entity) const override;
    /// For shared servers, which hold the entities that count here.
    void count_sharers(Run& run, std::int64_t more);
    void count_wait(Run& run, const Entity& entity, Tick wait);

    // loads.cpp: for machines that take several at a time

    [[gnu::always_inline]] void move(Run& run, Entity& entity, Way way, Path path = Path::general) {
        if (path == Path::general && offers_loads) [[unlikely]]
            send_riders(run, entity, way);
        NodeOf::move(run, entity, way, path);
    }
    bool holds_back(Run& run, const Entity& entity) const override;
    Needs needs_to_leave(Run& run, const Entity& entity) const override;
    void review(Run& run) override;
    void on_own_timer(Run& run, const Timer&) override;

    Wait waits_for(const Run&, const Entity&) const override { return {"It is about to leave"}; }
    std::string why_not_gone(Run& run, const Entity& entity, const std::string& reasons) override;
    std::string_view timer_text(const Run&, const Timer& timer) const override {
        return timer.is_of_entity() ? "patience runs out" : "a load may start";
    }

    const ObservationsByType* observations() const override { return &waits; }
    const Formula* target() const override { return &own_plan().target; }
    void clear_own_statistics(Tick now) override;
    std::size_t further_bytes() const override { return waits.bytes() + bytes_of(impatient_); }

private:
    /// One whose patience has run out, with its place in the order. It may yet be served, and its index be used again.
    struct Impatient {
        boost::container::small_vector<double, 1> ranks;
        std::int64_t order;
        Index entity;

        bool operator>(const Impatient& other) const {
            return std::tie(ranks, order) > std::tie(other.ranks, other.order);
        }
    };

    void change_length(std::int64_t change, Tick now) {
        peak.note(inside.value(), now);
        inside.add(change, now);
    }

    void end_wait(const Run& run, const Entity& entity, Tick target) {
        change_length(-1, run.now);
        waits[entity.type].add(run.now - entity.since, target);
    }

    [[gnu::noinline]] void enter_with_features(Run& run, Entity& entity, Index port);
    [[gnu::noinline]] void enter_with_earlier_wait(Run& run, Entity& entity, Index port);
    void leave_with_features(Run& run, Entity& entity);
    Move move_from_back(Run& run);

    /// The rest of entering, for one that has its rank and has `waited` so long already. `join` puts it in the line.
    [[gnu::always_inline]] void go_on_or_wait(Run& run, Entity& entity, Tick waited, const auto& join) {
        const QueuePlan& own = own_plan();
        bind_link(run, entity);
        if (own.passes_through)
            if (const Move onward = move_by_choice(run, *this, entity); onward.is_possible())
                return move(run, entity, onward.way);
        const Tick patience = own.patience ? read_duration(run, own.patience, entity) : never;
        const auto wait = [&] {
            join();
            if (patience <= waited)
                on_timer(run, entity);
            else if (patience < never)
                run.timers.set_deadline(entity, run.now + patience - waited);
        };
        if (!offers_loads)
            return go_or_wait(run, entity, wait);
        wait();
        run.agenda.wake(*this);
        run.agenda.review(*this);
    }

    [[gnu::noinline]] void wait_plainly(Run& run, Entity& entity);
    std::int64_t least_load(Run& run, const Lane& lane) const;
    Tick end_of_gathering(Run& run, const Lane& lane) const;
    void send_riders(Run& run, const Entity& first, Way way);
    [[gnu::noinline]] void give_rank(Run& run, Entity& entity);
    void read_ranks(Run& run, Entity& entity);
    Carriage& carriage(const Run& run) const;

    /// It orders by priority, has no patience or target, and can hold entities.
    bool is_simple_;
    /// It has no target, and each wait is just the stay.
    bool counts_plainly_;

public:
    Peak peak;
    ObservationsByType waits;
    std::int64_t timed_out = 0;

private:
    /// A heap, with the first to give up on top.
    std::vector<Impatient> impatient_;
    /// When the next load that is too small will have waited long enough.
    Tick next_load_due_ = never;
};

} // namespace takt::inline core
