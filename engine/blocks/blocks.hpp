#pragma once

#include "engine/state/reading.hpp"

#include <functional>

// What each kind of block does to a run. `e` is an entity, and `n` a node.
//
// A kind says whether it takes an entity, what it does with one that has entered, and what when one leaves. It
// `offer`s the entity when that is ready to go on; `instant` decides who moves when.
//
// For speed, a few functions are compiled whole (`flatten`), with all that they call but the rare paths (`noinline`).
namespace takt::inline core {

// movement.cpp

/// Where an entity goes next.
struct Way {
    /// `none` leaves the model.
    Index to = none;
    Index port = 0;
};

/// A way that takes the entity now.
struct Exit {
    Way way;
    bool is_first_choice = true;
};

bool accepts(Run& run, Way way, Index e);
/// `is_inside` is false for an entity that a queue of capacity 0 is asked to pass on.
std::optional<Exit> find_exit(Run& run, Index n, Index e, bool is_inside = true);
/// Draws or counts off the entity's link, under `random` and `cycle` routing.
void bind_link(Run& run, Index n, Index e);
Index choose_link(Run& run, Index n, Index e);
/// Adds the entity to those that are ready, by its `rank`, `since` and `order` as they stand.
void line_up(Run& run, Index n, Index e);
/// Makes it the run's newcomer, and lines up the one before.
void step_forward(Run& run, Index e);
/// The entity is ready from now on. Not for queues and batches, which have their own order.
void offer(Run& run, Index n, Index e);

void move(Run& run, Index n, Index e, Way way, bool times_out = false);
/// The second half of a move. `is_step` says that the way is the next step of its route.
void go_to(Run& run, Way way, Index e, bool is_step);
void apply(Run& run, const std::vector<Assignment>& assignments, Index e);
/// The bookkeeping of entering and leaving that all kinds share.
void admit(Run& run, Index n, Index e);
void leave(Run& run, Index n, Index e, bool times_out);
void count_stay(Run& run, Index n, Index e);
/// The time of the entity's route step, which this uses up, or else the block's own.
Tick take_time(Run& run, Index n, const Formula& own, Index e);

/// Whether a link applies to an entity, and whether waiting could change that.
struct Option {
    Way way;
    bool applies = true;
    bool may_change = false;
    /// Null for the next step of its route.
    const LinkPlan* link = nullptr;
};

/// Visits the entity's options in order, until `visit` returns true.
template <class Visit>
void for_each_option(Run& run, Index n, Index e, bool is_inside, Visit visit) {
    const NodePlan& node = run.plan->nodes[n];
    if (node.links.empty()) {
        visit(Option{{run.plan->steps[run.entities[e].step].node}});
        return;
    }
    std::span<const LinkPlan> links = node.links;
    if (is_inside && run.entities[e].link != none)
        links = links.subspan(run.entities[e].link, 1);
    bool taken = false;
    bool taken_for_good = false;
    for (const LinkPlan& link : links) {
        Option option{{link.to, link.port}, link.overflow || !taken, !taken_for_good, &link};
        if (link.when) {
            option.applies = read_number(run, link.when, e) != 0;
            option.may_change = link.gate;
            taken |= option.applies;
            taken_for_good |= option.applies && !link.gate;
        }
        if (visit(option))
            return;
    }
}

/// Visits the first of each group of ready entities that any link treats alike, with the size of the group.
template <class Visit>
void for_each_group(const Run& run, Index n, Visit visit) {
    for (const Lane& lane : run.nodes[n].ready.lanes()) {
        if (run.plan->nodes[n].asks_each)
            lane.for_each(run.entities, [&](Index e) { visit(e, std::int64_t{1}); });
        else if (lane.size > 0)
            visit(lane.head(run.entities), lane.size);
    }
}

// generator.cpp

void start_generator(Run& run, Index generator);
void on_arrival(Run& run, Index generator);
void on_bell(Run& run, Index generator);
void follow_rate(Run& run, Index generator);
/// An on-demand generator's draft is being taken.
void create_on_demand(Run& run, Index generator);
void prepare_draft(Run& run, Index generator);
void plan_arrival(Run& run, Index generator, Tick time);
/// The type of the generator's next entity.
Index next_type(Run& run, Index generator);

// queue.cpp

bool queue_accepts(Run& run, Index n, Index e);
void enter_queue(Run& run, Index n, Index e);
void leave_queue(Run& run, const NodePlan& node, Entity& entity, Index e, bool times_out);

void on_patience_end(Run& run, Index e);
/// The first in the queue's order whose patience has run out, or `none`.
Index first_to_give_up(Run& run, Index n);

// facility.cpp

/// A server with all that it belongs to, looked up once.
struct Post {
    Post(Run& run, Index facility, Index number)
        : facility(facility), number(number), plan(run.plan->facilities[facility]), state(run.facilities[facility]),
          server(state.servers[number]) {}

    Index facility;
    Index number;
    const FacilityPlan& plan;
    FacilityState& state;
    Server& server;
};

/// Whether a server and the units are free.
bool can_start(const Run& run, Index facility);
bool facility_accepts(Run& run, Index facility, Index e);
/// The servers that are free for the entity, counting one that it is about to leave. It can be negative.
std::int64_t spare_for(const Run& run, Index facility, Index e);
void enter_facility(Run& run, Index n, Index e);
void leave_facility(Run& run, const Post& post);
void on_stint_end(Run& run, Index e);
/// Takes a server (`vacated`, or the best that is free) and starts the setup or work.
void seat(Run& run, Index facility, Index e, Work work, Index vacated);
/// Starts or resumes what the server has in hand.
void go_on(Run& run, const Post& post);
/// The setup or work no longer needs units, and can no longer be interrupted.
void stop_using(Run& run, const Post& post);
/// Stops the server's setup or work, and gives back what that uses.
void halt(Run& run, const Post& post);
/// To be called after any change to a server.
void recount(Run& run, const Post& post);

// interruptions.cpp

/// Wakes all that a change to the servers concerns, unless that is only an entity's entering or leaving.
void disturb(Run& run, Index facility);

bool can_preempt(Run& run, Index facility, Index e);
/// Interrupts what must give way to an entity that cannot start. Returns the server that it is to take over, or `none`.
Index make_room(Run& run, Index facility, Index e);
/// Where levels have shifted, adds servers, and interrupts the work above the number on duty if the facility pauses.
void pause_excess(Run& run);
/// The highest priority goes on first, then the earliest interrupted, then the lowest id.
void wait_to_resume(Run& run, Lane& lane, Index e);
/// The interrupted entity that has the best claim to go on and can, or `none`.
Index first_to_resume(Run& run, Index facility);
void resume(Run& run, Index facility, Index e);

// failures.cpp

void fail(Run& run, Index facility, Index server);
void start_repairs(Run& run);
void on_repair_end(Run& run, Index facility, Index server);
/// The server is as good as new.
void mend(Run& run, Index facility, Index server);

// resources.cpp

inline bool has_units(const Run& run, const Claims& claims) {
    for (const auto [resource, units] : claims)
        if (run.resources[resource].in_use.value() + units > run.resources[resource].units)
            return false;
    return true;
}
/// `sign` is 1 to take and -1 to give back. Those who wait for the units are woken, except at the claimant `cause`.
void use_units(Run& run, const Claims& claims, int sign, Index cause = none);
/// For the work of a facility, which must wake its own feeders if it needs to.
void use_units_for_work(Run& run, const FacilityPlan& facility, int sign);
/// To be called after any change to its units or their use.
void resource_changed(Run& run, Index resource, Index cause = none);
void wake_feeders(Run& run, Index claimant);
/// Counts who waits at the claimant for units, and stops its listening if nobody could.
void end_review(Run& run, Index claimant);
/// `from` must hold some.
void hand_over_units(Run& run, Index from, Index to);
void enter_seize(Run& run, Index n, Index e);
void enter_release(Run& run, Index n, Index e);

// levels.cpp

void on_schedule_change(Run& run, Index schedule);
/// Reads the outdated numbers of servers and units again.
void read_levels(Run& run);
/// Adds servers up to the number on duty.
void staff(Run& run, Index facility);

// relay.cpp

/// Ends the entity's stint, which must be the only event of its instant, and makes the moves that are quick to find.
/// False if it is not that simple; then nothing has changed. It leaves no trace.
bool relay(Run& run, Index e);

// join.cpp

void enter_split(Run& run, Index n, Index e);
void enter_join(Run& run, Index n, Index e, Index port);
void leave_join(Run& run, Index n);

// batch.cpp

void enter_batch(Run& run, Index n, Index e);
void leave_batch(Run& run, Index n, Index e);
void on_batch_due(Run& run, Index e);
void enter_unbatch(Run& run, Index n, Index e);
/// Replaces a batch by the single entities in it, however deeply they are packed. `each` also sees the carriers.
void unpack(Run& run, Index e, const std::function<void(Index)>& each);

// sink.cpp

/// The entity leaves the model, at a sink or at the end of its route.
void finish(Run& run, Index n, Index e);
/// Takes a single entity out of the model.
void retire(Run& run, Index e);
/// Counts a new entity in.
void enrol(Run& run, Index e);
void refuse_if_holding(const Run& run, Index n, Index e, std::string_view deed);

} // namespace takt::inline core
