#pragma once

#include "engine/state/observations.hpp"
#include "engine/state/ready_set.hpp"
#include "engine/state/timers.hpp"
#include "engine/state/views.hpp"
#include "engine/state/wait.hpp"

#include <functional>

namespace takt::inline core {

struct Run;
class Nodes;

/// Where an entity goes next.
struct Way {
    /// Null leaves the model.
    Node* to = nullptr;
    Index port = 0;
    bool is_scrap = false;
};

/// One of the ways that are open to an entity.
struct OpenWay {
    Way way;
    MoveClass move_class;
};

/// A move that could be made now.
struct Move {
    bool is_possible() const { return move_class != MoveClass::impossible; }

    /// As assignment, but field by field: a processor stalls when it reads in one piece what it has just written in
    /// several.
    void take_from(const Move& other) {
        move_class = other.move_class;
        resumes_work = other.resumes_work;
        entity = other.entity;
        way = other.way;
    }

    MoveClass move_class = MoveClass::impossible;
    /// It goes nowhere: its interrupted work goes on.
    bool resumes_work = false;
    Entity* entity = nullptr;
    Way way;
};

/// The state of one node in a run, and what it does. A kind of block derives from `NodeOf`, in engine/moves.
class Node {
public:
    explicit Node(const NodePlan& plan);
    virtual ~Node() = default;

    // What every kind must say. See also `leave` in NodeOf.

    /// Takes the entity in, which begins with `admit`.
    virtual void enter(Run& run, Entity& entity, Index port) = 0;
    /// What the entity needs in order to enter. The node takes it just when all is met, pre-emption aside.
    virtual Needs needs_to_enter(const Run& run, const Entity& entity, Index port) const = 0;
    /// What keeps an entity that is inside but not ready to leave.
    virtual Wait waits_for(const Run& run, const Entity& entity) const = 0;
    /// Of the memory that it owns outside itself.
    virtual std::size_t further_bytes() const = 0;

    // What a kind says if it has such things.

    virtual void begin(Run&) {}
    /// Asked only of a node that `is_selective`.
    virtual bool accepts(Run&, Entity&, Index /*port*/) { return true; }
    /// False spares asking for each entity.
    virtual bool may_accept_any() const { return true; }
    /// Of a ready entity in a node that `offers_loads`: whether its load is too small to go, and what it then needs.
    virtual bool holds_back(Run&, const Entity&) const { return false; }
    virtual Needs needs_to_leave(Run&, const Entity&) const { return {}; }
    virtual void on_timer(Run&, Entity&) {}
    virtual void on_own_timer(Run&, const Timer&) {}
    /// Such as "work ends".
    virtual std::string_view timer_text(const Run&, const Timer&) const { return {}; }
    /// Gives `ready` the ranks of this moment, in a node that `reorders`.
    virtual void reorder(Run&) {}
    /// The best of the moves that `has_other_moves` tells of, and its making.
    virtual Move other_move(Run&) { return {}; }
    virtual void make_other_move(Run&, const Move&) {}
    /// Reads its followed number again. If that returns true, `adjust` is called once all such numbers are read.
    virtual bool follow(Run&) { return false; }
    virtual void adjust(Run&) {}
    /// At the end of an instant in which it asked for a review.
    virtual void review(Run&) {}
    /// Of the work that could be interrupted, that which gives way first is first.
    virtual const Lane* interruptible_work() const { return nullptr; }
    virtual const Claims& units_in_use_by(const Entity&) const { return plan->claims; }
    virtual void interrupt(Run&, Entity&, bool /*is_preempted*/) {}
    /// In a node that `can_stand_still`, a seize has taken units from the entity. Returns when its timer was due.
    virtual Tick stand_still(Run& run, Entity& entity);
    /// It has them back, after it has `stood` so long.
    virtual void go_on(Run& run, Entity& entity, Tick due, Tick stood);
    /// False if the units for it are lacking.
    virtual bool start_repair(Run&, Index /*server*/) { return false; }
    /// Whether a free server needs no setup for the entity.
    virtual bool has_server_set_up_for(Run&, const Entity&) const { return true; }
    /// Those that are on duty and not down.
    virtual std::int64_t working_servers() const { return 0; }
    virtual bool may_create(const Run&) const { return false; }
    /// Whether a schedule or a repair could set something going here.
    virtual bool may_stir(const Run&) const { return anything_waits(); }

    /// Of its servers since the warm-up: their time on duty, and beyond that.
    virtual std::pair<TickSum, TickSum> duty_time(const Run&) const { return {}; }

    /// Of a node that `takes`: an entity has all that it asked of one stock. The node may not move it yet.
    virtual void on_supplied(Run&, Entity&) {}
    /// Those without more of which neither any entity inside nor any that is yet to come could go on.
    virtual std::vector<Index> stocks_that_all_need(const Run&) const { return {}; }
    /// Of a stock, once nothing can move. False if it has ordered nothing.
    virtual bool place_orders(Run&) { return false; }
    /// One entity more or fewer is making an order of its own.
    virtual void count_maker(Run&, Index /*order*/, int /*change*/) {}

    /// One of its kind's `readings`, and its bounds for as long as entities can only come or go as stated.
    virtual double read(Index /*member*/) const { return 0; }
    virtual Range range_of(Index /*member*/, bool /*may_enter*/, bool /*may_leave*/) const { return {}; }

    /// Visits the entities inside that are not ready, and wait for more than time.
    virtual void for_each_held(const Run&, const std::function<void(const Entity&)>&) const {}
    virtual Occupants occupants_for(const Run&, const Entity& entity) const {
        return {{entity.index, entity.is_draft() ? 0 : entity.since}};
    }
    virtual std::vector<Stoppage> stoppages(const Run&) const { return {}; }
    /// What follows the `doing` of a Wait, where that is too slow to work out in each search for a deadlock.
    virtual std::string details_of_wait(const Run&, const Entity&) const { return ""; }
    /// Why it has no place.
    virtual std::string why_full(const Run& run) const;
    /// Of a ready entity that cannot leave for these reasons: a sentence up to the time of its timer, or its full stop.
    virtual std::string why_not_gone(Run&, const Entity&, const std::string& reasons) { return "It waits: " + reasons; }
    /// Adds itself to the view of its block, but for the tokens.
    virtual void show(const Run&, BlockView& view, std::size_t most_servers) const;

    /// Adds its belt, or those who walk in it.
    virtual void show_movement(const Run&, Snapshot&) const {}
    /// Its waits or flow times; null if it keeps none.
    virtual const ObservationsByType* observations() const { return nullptr; }
    /// What those are measured against.
    virtual const Formula* target() const { return nullptr; }
    virtual void clear_own_statistics(Tick /*now*/) {}

    // What NodeOf provides.

    virtual std::unique_ptr<Node> clone() const = 0;
    virtual void assign(const Node& other) = 0;
    virtual std::size_t bytes() const = 0;
    /// The first move that it could make now.
    virtual Move best_move(Run& run) = 0;
    virtual void make_move(Run& run, const Move& move) = 0;
    /// Both in one, for when no other node could move.
    virtual void make_best_move(Run& run) = 0;

    bool anything_waits() const { return !ready.empty() || has_other_moves; }
    void clear_statistics(Tick now);
    /// Points it to its neighbours among these.
    void connect(const Nodes& nodes);

    // The members up to `plan` are those that every move touches. Some repeat the plan's, which lie far away.

    /// The entities inside. A kind whose report has no mean length may leave the time out.
    Level inside;
    /// A kind may change it during a run.
    std::int64_t capacity;
    /// Since time 0.
    std::int64_t entered = 0;
    /// Since the warm-up.
    std::int64_t left = 0;
    /// Where every entity goes, if there is no choice.
    Way only_way;
    /// The one of the plan's `refused_nodes`, unless it has several.
    Node* refused_node = nullptr;
    /// In the agenda's list.
    Node* next_awake = nullptr;
    Index index;
    bool is_awake = false;
    /// It has interrupted work, or entities whose patience has run out.
    bool has_other_moves = false;
    bool is_selective;
    MoveClass earliest_class;
    /// All its ready entities are in one lane and go one way, so only the first need be asked.
    bool asks_only_first;
    bool has_lanes;
    bool offers_loads;
    /// An entity's link, or the next step of its route, is settled as it becomes ready.
    bool binds_links;
    bool follows_routes;
    bool continues_block;
    /// It has a `set` or a record, or somebody listens.
    bool has_more_on_enter;
    bool has_more_on_leave;
    /// None of the above applies, and the one node that it sends to goes by a capacity alone.
    bool is_plain = false;
    bool is_under_review = false;
    /// Its figures count those who wait to enter, so it must be reviewed when they change.
    bool counts_waiting = false;
    ReadySet ready;

    const NodePlan* plan;
    /// By the plan's `choices_by`. Each is worked out for the first entity that needs it.
    mutable std::vector<std::vector<OpenWay>> known_choices;
    /// Of the stays that have ended since the warm-up, in a kind that reports their mean.
    std::int64_t stays = 0;
    TickSum time_spent = 0;
    /// The next link under `cycle`.
    Index turn = 0;
    std::int64_t entered_in_warmup = 0;
    /// Of those that have `left`.
    std::int64_t scrapped = 0;

protected:
    Node(const Node&) = default;
    Node& operator=(const Node&) = default;
};

/// A run's nodes, in the plan's order. A copy has nodes of its own.
class Nodes {
public:
    explicit Nodes(const Plan& plan);
    Nodes(const Nodes& other);
    /// From those of the same plan. This reuses the memory.
    Nodes& operator=(const Nodes& other);

    Node& operator[](Index n) const { return assert(n < all_.size()), *all_[n]; }
    /// Null for `none`.
    Node* find(Index n) const { return n == none ? nullptr : all_[n].get(); }
    auto begin() const { return all_.begin(); }
    auto end() const { return all_.end(); }

    std::size_t bytes() const;

private:
    void connect();

    std::vector<std::unique_ptr<Node>> all_;
};

} // namespace takt::inline core
