// Servers taking entities through setup and work.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {
namespace {

bool needs_setup(const FacilityPlan& plan, const Server& server, Index type) {
    return plan.has_setup && server.last_type != none && server.last_type != type;
}

/// One that needs no setup, then one that has begun this setup, then the lowest.
Index best_free_server(const FacilityPlan& plan, const FacilityState& state, Index type) {
    Index best = state.free.lowest_from(0);
    if (!plan.has_setup)
        return best;
    const auto cost = [&](Index s) {
        return !needs_setup(plan, state.servers[s], type) ? 0 : state.servers[s].setting_up == type ? 1 : 2;
    };
    for (Index s = best; cost(best) > 0 && (s = state.free.lowest_from(s + 1)) < state.duty;)
        if (cost(s) < cost(best))
            best = s;
    return best;
}

[[gnu::noinline]] Tick setup_time(Run& run, const FacilityPlan& plan, Index from, Index e) {
    const auto listed = plan.setup_table.find({from, run.entities[e].type});
    const Formula& time = listed == plan.setup_table.end() ? plan.setup : listed->second;
    return time ? read_duration(run, time, e, from) : 0;
}

/// The lowest priority gives way first, then the latest started, then the highest id.
[[gnu::noinline, gnu::flatten]] void expose_to_interruption(Run& run, FacilityState& state, const Server& server) {
    Entity& entity = run.entities[server.entity];
    entity.rank = entity.priority;
    entity.since = -server.seated;
    entity.order = -entity.id;
    state.interruptible.insert(run.entities, server.entity);
}

void complete(Run& run, const Post& post) {
    const Index n = post.plan.node;
    post.server.state = Server::done;
    post.state.count_completed(post.number);
    run.note(TraceEvent::Kind::work_ended, n, post.server.entity, post.number);
    // Work that a failure has halted may have been waiting for this to end.
    if (run.nodes[n].has_other_moves)
        run.wake(n);
    offer(run, n, post.server.entity);
}

/// A stint of work lasts until the work is done or the server fails.
void end_stint(Run& run, const Post& post) {
    halt(run, post);
    if (post.server.work_left == 0)
        complete(run, post);
    else
        run.note(TraceEvent::Kind::interrupted, post.plan.node, post.server.entity, post.number);
    if (post.server.to_failure == 0)
        fail(run, post.facility, post.number);
    else
        recount(run, post);
}

[[gnu::noinline]] void end_empty_stint(Run& run, Index facility, Index s) {
    end_stint(run, {run, facility, s});
}

void start_work(Run& run, const Post& post) {
    Server& server = post.server;
    const Index e = server.entity;
    Entity& entity = run.entities[e];
    server.state = Server::work;
    server.began = run.now;
    server.setup_left = 0;
    server.setting_up = none;
    server.last_type = entity.type;
    recount(run, post);
    run.note(TraceEvent::Kind::work_started, entity.node, e, post.number);
    if (const Tick stint = std::min(server.work_left, server.to_failure); stint == 0)
        end_empty_stint(run, post.facility, post.number);
    else
        entity.timer = run.set_timer(run.now + stint, Timer::stint_ends, e);
}

} // namespace

void recount(Run& run, const Post& post) {
    FacilityState& state = post.state;
    Server& server = post.server;
    state.account(run.now);
    // An empty server that is down takes nothing from those on duty unless it is one of them.
    const bool counts_as_down = server.is_down && (server.entity != none || post.number < state.duty);
    const Server::State before = std::exchange(server.counted, counts_as_down ? Server::down : server.state);
    --state.count[before];
    ++state.count[server.counted];
    state.taken += (before == Server::idle ? 1 : 0) - (server.counted == Server::idle ? 1 : 0);
}

bool can_start(const Run& run, Index facility) {
    return run.facilities[facility].spare() > 0 && has_units(run, run.plan->facilities[facility].uses);
}

bool facility_accepts(Run& run, Index facility, Index e) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    if (spare_for(run, facility, e) > 0 && has_units(run, plan.uses))
        return true;
    return can_preempt(run, facility, e);
}

std::int64_t spare_for(const Run& run, Index facility, Index e) {
    const FacilityState& state = run.facilities[facility];
    const Entity& entity = run.entities[e];
    const bool frees_its_own = entity.node == run.plan->facilities[facility].node && entity.server != none &&
                               (!state.servers[entity.server].is_down || entity.server >= state.duty);
    return state.spare() + (frees_its_own ? 1 : 0);
}

void enter_facility(Run& run, Index n, Index e) {
    const Index facility = run.plan->nodes[n].part;
    const FacilityPlan& plan = run.plan->facilities[facility];
    const Index vacated = can_start(run, facility) ? none : make_room(run, facility, e);
    admit(run, n, e);
    const Tick work = take_time(run, n, plan.time, e);
    seat(run, facility, e, {work, work}, vacated);
}

void seat(Run& run, Index facility, Index e, Work work, Index vacated) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    const Index type = run.entities[e].type;
    const Post post(run, facility, vacated != none ? vacated : best_free_server(plan, run.facilities[facility], type));
    Server& server = post.server;
    run.entities[e].server = post.number;
    ++post.state.occupied;
    post.state.free.set(post.number, false);
    server.entity = e;
    server.seated = run.now;
    server.whole_work = work.whole;
    server.work_left = work.left;

    if (!needs_setup(plan, server, type)) {
        server.setup_left = 0;
    } else if (server.setting_up != type) {
        server.setting_up = type;
        server.whole_setup = server.setup_left = setup_time(run, plan, server.last_type, e);
    }
    go_on(run, post);
}

void go_on(Run& run, const Post& post) {
    Server& server = post.server;
    if (!post.plan.uses.empty())
        use_units_for_work(run, post.plan, 1);
    if (post.plan.interrupts)
        expose_to_interruption(run, post.state, server);
    if (server.setup_left == 0)
        return start_work(run, post);
    server.state = Server::setup;
    server.began = run.now;
    recount(run, post);
    run.note(TraceEvent::Kind::setup_started, post.plan.node, server.entity, post.number);
    run.entities[server.entity].timer = run.set_timer(run.now + server.setup_left, Timer::stint_ends, server.entity);
}

void stop_using(Run& run, const Post& post) {
    if (post.plan.interrupts)
        post.state.interruptible.remove(run.entities, post.server.entity);
    if (!post.plan.uses.empty())
        use_units_for_work(run, post.plan, -1);
}

void halt(Run& run, const Post& post) {
    Server& server = post.server;
    Entity& entity = run.entities[server.entity];
    run.cancel(entity.timer);
    stop_using(run, post);
    if (!post.plan.uses.empty())
        wake_feeders(run, entity.node);
    const auto spend = [spent = run.now - server.began](Tick& left) { left -= left < never ? spent : 0; };
    if (server.state == Server::setup) {
        spend(server.setup_left);
    } else {
        spend(server.work_left);
        spend(server.to_failure);
    }
    server.state = Server::halted;
    entity.since = run.now;
}

void on_stint_end(Run& run, Index e) {
    const Entity& entity = run.entities[e];
    const Post post(run, run.plan->nodes[entity.node].part, entity.server);
    if (post.server.state == Server::setup)
        start_work(run, post);
    else
        end_stint(run, post);
}

void leave_facility(Run& run, const Post& post) {
    const Index e = std::exchange(post.server.entity, none);
    run.entities[e].server = none;
    run.note(TraceEvent::Kind::freed, post.plan.node, e, post.number);
    --post.state.occupied;
    post.state.free.set(post.number, !post.server.is_down);
    post.server.state = Server::idle;
    recount(run, post);
}

} // namespace takt::inline core
