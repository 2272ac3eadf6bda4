#pragma once

#include "engine/moves/assignments.hpp"
#include "engine/moves/routing.hpp"

namespace takt::inline core {

/// The second half of a move that is a step of a route, or is being watched.
void go_by_route_or_watched(Run& run, const Node& from, Entity& entity, Node* to, Index port, bool is_step);
/// For a node with `has_more_on_enter`, and one with `has_more_on_leave`.
void apply_sets_and_tell(Run& run, const Node& node, Entity& entity);
void tell_of_room(Run& run, const Node& node);
[[noreturn]] void refuse_no_time(const Run& run, const Node& node, const Entity& entity);

/// A move is written once, and compiled twice where that pays. For a node that `is_plain` it then asks nothing that the
/// plan has answered, and calls nothing until its last step, so it need save no registers.
enum class Path : bool { general, plain };

/// The moves that all kinds of block make alike. `Own` is the kind's node, and `OwnPlan` its plan.
///
/// An entity `enter`s a node, which `offer`s it when it is ready to go on. Beside what Node asks for, `Own` must have
/// `void leave(Run&, Entity&)`, which lowers the level `inside`.
///
/// An offer is the last thing that a node does, since the entity may at once move on, and cause any number of other
/// things. One that has more to do first tells the agenda to `hold`.
template <class Own, class OwnPlan>
class NodeOf : public Node {
public:
    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): kinds inherit it
    explicit NodeOf(const OwnPlan& plan) : Node(plan) {}

    const OwnPlan& own_plan() const { return static_cast<const OwnPlan&>(*plan); }

    std::unique_ptr<Node> clone() const final { return std::make_unique<Own>(own()); }
    void assign(const Node& other) final { own() = static_cast<const Own&>(other); }
    std::size_t bytes() const final { return sizeof(Own) + further_bytes(); }

    Move best_move(Run& run) final {
        if (!asks_only_first || has_other_moves)
            return best_of_all_moves(run, *this);
        Entity* const first = first_that_can_go(run);
        return first ? Move{earliest_class, false, first, only_way} : Move();
    }

    void make_best_move(Run& run) final {
        if (!own().takes_plain_path(run) || !ready.is_one_list())
            return make_any_best_move(run);
        if (!ready.empty() && has_room(*only_way.to))
            move_on(run, ready.take_first_of_list(run.entities), only_way, Path::plain);
    }
    bool takes_plain_path(const Run&) const { return is_plain && !has_other_moves; }

    void make_move(Run& run, const Move& move) final {
        if (move.resumes_work || move.move_class == MoveClass::time_out) [[unlikely]]
            make_other_move(run, move);
        else if (move.is_possible())
            move_from_ready(run, *move.entity, move.way);
    }

    /// The bookkeeping of entering. The level `inside` must have been raised.
    void admit(Run& run, Entity& entity, Path path = Path::general) {
        ++entered;
        entity.node = index;
        entity.link = none;
        if (!continues_block)
            entity.entered = run.now;
        if (path == Path::general && has_more_on_enter) [[unlikely]]
            apply_sets_and_tell(run, *this, entity);
    }

    /// For a kind that reports its mean length and the mean of its stays.
    void begin_stay(Run& run, Entity& entity) {
        inside.add(1, run.now);
        admit(run, entity);
    }
    void end_stay(const Run& run, const Entity& entity) {
        inside.add(-1, run.now);
        time_spent += static_cast<std::uint64_t>(run.now - entity.entered);
        ++stays;
    }

    /// The entity is ready from now on. It goes by priority, then by how long it has been ready.
    void offer(Run& run, Entity& entity) {
        entity.since = run.now;
        bind_link(run, entity);
        go_or_wait(run, entity, [&] { line_up(run, entity); });
    }

    /// A whole move, of an entity that is not in the ready set.
    [[gnu::always_inline]] void move(Run& run, Entity& entity, Way way, Path path = Path::general) {
        if constexpr (requires { own().leave(run, entity, path); })
            own().leave(run, entity, path);
        else
            own().leave(run, entity);
        send(run, entity, way, path);
    }

protected:
    Own& own() { return static_cast<Own&>(*this); }
    const Own& own() const { return static_cast<const Own&>(*this); }

    void bind_link(Run& run, Entity& entity) {
        if (binds_links)
            entity.link = choose_link(run, *this, &entity);
    }

    /// On the plain path: whether an entity that has just become ready is sure to make the next move of the instant.
    bool may_go_at_once(const Run& run) const { return has_room(*only_way.to) && run.agenda.allows(earliest_class); }

    [[gnu::noinline]] void line_up(Run& run, Entity& entity) {
        entity.rank = -entity.priority;
        entity.order = entity.id;
        ready.insert(run.entities, entity, lane_for(run, *this, entity));
    }

    /// Moves an entity that has just become ready, if that is sure to be the next move of the instant. Otherwise `wait`
    /// must add it to the ready set.
    [[gnu::always_inline]] void go_or_wait(Run& run, Entity& entity, const auto& wait) {
        bool may_move = true;
        if (only_way.to) [[likely]] {
            may_move = takt::core::accepts(run, only_way, entity);
            if (may_move && run.agenda.allows(earliest_class))
                return own().move(run, entity, only_way);
        } else if (run.agenda.allows(earliest_class)) {
            const Move chosen = move_by_choice(run, *this, entity);
            may_move = chosen.is_possible();
            if (run.agenda.allows(chosen.move_class))
                return own().move(run, entity, chosen.way);
        }
        wait();
        if (may_move)
            run.agenda.wake(*this);
    }

    /// The rest of a move, once the entity is counted out. By a time-out it takes no step of its route.
    [[gnu::always_inline]] void send(Run& run, Entity& entity, Way way, Path path, bool may_be_step = true) {
        ++left;
        run.agenda.count_move();
        announce_room(run, path);
        const bool is_step = path == Path::general && may_be_step && follows_routes;
        if (path == Path::general && way.is_scrap) [[unlikely]]
            ++scrapped;
        if (is_step || run.tracing)
            return go_by_route_or_watched(run, *this, entity, way.to, way.port, is_step);
        way.to->enter(run, entity, way.port);
    }

    /// Wakes those that it may have refused.
    [[gnu::always_inline]] void announce_room(Run& run, Path path = Path::general) {
        if (refused_node)
            run.agenda.wake(*refused_node);
        if (path == Path::general && has_more_on_leave) [[unlikely]]
            tell_of_room(run, *this);
    }

    /// The time of the entity's route step, which this uses up, or else the node's own.
    Tick take_time(Run& run, Entity& entity, const Formula& own_time) {
        if (entity.step_time != no_time)
            return std::exchange(entity.step_time, no_time);
        if (!own_time) [[unlikely]]
            refuse_no_time(run, *this, entity);
        return read_duration(run, own_time, entity);
    }

    /// For a kind that refuses only when it is full.
    Needs need_of_place(const Entity& entity, std::int64_t own_places = 1) const {
        if (capacity == unlimited)
            return {};
        return {{.kind = Need::place,
                 .is_met = inside.value() < capacity,
                 .node = index,
                 .count = capacity + (entity.node == index ? own_places : 0)}};
    }

private:
    Entity* first_that_can_go(Run& run) {
        if (ready.empty())
            return nullptr;
        Entity& first = run.entities[ready.lane(ReadySet::sole_lane).head(run.entities)];
        return takt::core::accepts(run, only_way, first) ? &first : nullptr;
    }

    [[gnu::noinline]] void make_any_best_move(Run& run) {
        if (!asks_only_first || has_other_moves)
            return make_move(run, best_of_all_moves(run, *this));
        if (Entity* const first = first_that_can_go(run))
            move_from_ready(run, *first, only_way);
    }

    [[gnu::always_inline]] void move_from_ready(Run& run, Entity& entity, Way way) {
        ready.remove(run.entities, entity);
        move_on(run, entity, way, Path::general);
    }

    /// The entity has been taken out of the ready set.
    [[gnu::always_inline]] void move_on(Run& run, Entity& entity, Way way, Path path) {
        // The next need not be asked if this one takes the last place that any could go to.
        if ((path == Path::general && (!only_way.to || has_other_moves || way.to->is_selective)) ||
            way.to->inside.value() + 1 < way.to->capacity)
            run.agenda.wake(*this);
        own().move(run, entity, way, path);
    }
};

} // namespace takt::inline core
