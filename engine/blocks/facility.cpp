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

void complete(Run& run, Index facility, Index s) {
    const Index n = run.plan->facilities[facility].node;
    FacilityState& state = run.facilities[facility];
    Server& server = state.servers[s];
    server.state = Server::done;
    state.count_completed(s);
    run.note(TraceEvent::Kind::work_ended, n, server.entity, s);
    // Work that a failure has halted may have been waiting for this to end.
    if (run.nodes[n].has_other_moves)
        run.wake(n);
    offer(run, n, server.entity);
}

/// A stint of work lasts until the work is done or the server fails.
void end_stint(Run& run, Index facility, Index s) {
    Server& server = run.facilities[facility].servers[s];
    halt(run, facility, s);
    if (server.work_left == 0)
        complete(run, facility, s);
    else
        run.note(TraceEvent::Kind::interrupted, run.plan->facilities[facility].node, server.entity, s);
    if (server.to_failure == 0)
        fail(run, facility, s);
    else
        recount(run, facility, s);
}

[[gnu::noinline]] void end_empty_stint(Run& run, Index facility, Index s) {
    end_stint(run, facility, s);
}

void start_work(Run& run, Index facility, Index s) {
    Server& server = run.facilities[facility].servers[s];
    const Index e = server.entity;
    Entity& entity = run.entities[e];
    server.state = Server::work;
    server.began = run.now;
    server.setup_left = 0;
    server.setting_up = none;
    server.last_type = entity.type;
    recount(run, facility, s);
    run.note(TraceEvent::Kind::work_started, entity.node, e, s);
    if (const Tick stint = std::min(server.work_left, server.to_failure); stint == 0)
        end_empty_stint(run, facility, s);
    else
        entity.timer = run.set_timer(run.now + stint, Timer::stint_ends, e);
}

[[gnu::noinline]] void end_setup(Run& run, Index facility, Index s) {
    start_work(run, facility, s);
}

} // namespace

void recount(Run& run, Index facility, Index s) {
    FacilityState& state = run.facilities[facility];
    Server& server = state.servers[s];
    state.account(run.now);
    // An empty server that is down takes nothing from those on duty unless it is one of them.
    const bool counts_as_down = server.is_down && (server.entity != none || s < state.duty);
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
    FacilityState& state = run.facilities[facility];
    const Index type = run.entities[e].type;
    const Index s = vacated != none ? vacated : best_free_server(plan, state, type);
    Server& server = state.servers[s];
    run.entities[e].server = s;
    ++state.occupied;
    state.free.set(s, false);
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
    go_on(run, facility, s);
}

void go_on(Run& run, Index facility, Index s) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    Server& server = run.facilities[facility].servers[s];
    if (!plan.uses.empty())
        use_units(run, plan.uses, 1);
    if (plan.interrupts)
        expose_to_interruption(run, run.facilities[facility], server);
    if (server.setup_left == 0)
        return start_work(run, facility, s);
    server.state = Server::setup;
    server.began = run.now;
    recount(run, facility, s);
    run.note(TraceEvent::Kind::setup_started, plan.node, server.entity, s);
    run.entities[server.entity].timer = run.set_timer(run.now + server.setup_left, Timer::stint_ends, server.entity);
}

void stop_using(Run& run, Index facility, Index e) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    if (plan.interrupts)
        run.facilities[facility].interruptible.remove(run.entities, e);
    if (!plan.uses.empty()) {
        use_units(run, plan.uses, -1);
        run.review(plan.node);
    }
}

void halt(Run& run, Index facility, Index s) {
    Server& server = run.facilities[facility].servers[s];
    Entity& entity = run.entities[server.entity];
    run.cancel(entity.timer);
    stop_using(run, facility, server.entity);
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
    const Index facility = run.plan->nodes[entity.node].part;
    if (run.facilities[facility].servers[entity.server].state == Server::setup)
        end_setup(run, facility, entity.server);
    else
        end_stint(run, facility, entity.server);
}

void leave_facility(Run& run, Index facility, Index e) {
    FacilityState& state = run.facilities[facility];
    const Index s = std::exchange(run.entities[e].server, none);
    run.note(TraceEvent::Kind::freed, run.entities[e].node, e, s);
    --state.occupied;
    state.free.set(s, !state.servers[s].is_down);
    state.servers[s].entity = none;
    state.servers[s].state = Server::idle;
    recount(run, facility, s);
}

} // namespace takt::inline core
