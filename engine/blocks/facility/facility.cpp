// Servers taking entities through setup and work.
#include "engine/blocks/facility/facility.hpp"

#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

bool needs_setup(const Server& server, Index type) {
    return server.last_type != none && server.last_type != type;
}

} // namespace

Facility::Facility(const FacilityPlan& own)
    : NodeOf(own), has_features_(!own.claims.empty() || own.preempts || own.pauses || own.has_setup), time_(own.time),
      servers(own.servers.is_constant() ? to_count(own.servers.value) : 0) {
    capacity = servers.places();
}

bool Facility::accepts(Run& run, Entity& entity, Index) {
    const bool has_server = inside.value() < capacity || (entity.node == index && spare_for(entity) > 0);
    const Claim* const lacking = has_server ? first_lacking(run, plan->claims) : nullptr;
    if (has_server && !lacking)
        return true;
    if (plan->preempts) {
        if (FewIndices victims; choose_victims(run, entity, victims))
            return true;
        for (const Claim& claim : plan->claims)
            enlist(run, claim, entity);
    } else if (lacking) {
        enlist(run, *lacking, entity);
    }
    if (lacking)
        run.agenda.review(*this);
    return false;
}

bool Facility::can_start(const Run& run) const {
    return servers.spare() > 0 && has_units(run, plan->claims);
}

void Facility::enter(Run& run, Entity& entity, Index) {
    Server* vacated = nullptr;
    if (has_features_ && plan->preempts && !can_start(run)) [[unlikely]]
        vacated = make_room(run, entity);
    inside.add_untimed(1);
    admit(run, entity);
    const Tick work = take_time(run, entity, time_);
    seat(run, entity, vacated ? *vacated : best_free_server(entity.type), {work, work});
}

/// One that needs no setup, then one that has begun this setup, then the lowest.
inline Server& Facility::best_free_server(Index type) {
    Index best = servers.lowest_free_from(0);
    if (!has_features_ || !own_plan().has_setup) [[likely]]
        return servers[best];
    const auto cost = [&](Index s) {
        return !needs_setup(servers[s], type) ? 0 : servers[s].setting_up == type ? 1 : 2;
    };
    for (Index s = best; cost(best) > 0 && (s = servers.lowest_free_from(s + 1)) < servers.duty();)
        if (cost(s) < cost(best))
            best = s;
    return servers[best];
}

void Facility::seat(Run& run, Entity& entity, Server& server, Work job) {
    entity.server = server.number;
    servers.seat(server, entity);
    server.job = job;
    if (has_features_) [[unlikely]] {
        server.seated = run.now;
        prepare_setup(run, entity, server);
        return go_on(run, entity, server);
    }
    servers.shift(server, Server::idle, Server::work, run.now);
    start_work(run, entity, server);
}

void Facility::prepare_setup(Run& run, const Entity& entity, Server& server) {
    const FacilityPlan& own = own_plan();
    if (!own.has_setup || !needs_setup(server, entity.type)) {
        server.changeover.left = 0;
    } else if (server.setting_up != entity.type) {
        server.setting_up = entity.type;
        const auto listed = own.setup_table.find({server.last_type, entity.type});
        const Formula& time = listed == own.setup_table.end() ? own.setup : listed->second;
        InHand hand(entity);
        hand.last_type = server.last_type;
        server.changeover.whole = server.changeover.left = time ? read_duration(run, time, hand) : 0;
    }
}

/// Starts or resumes what the server has in hand.
void Facility::go_on(Run& run, Entity& entity, Server& server) {
    start_using(run, entity, server);
    if (server.changeover.left == 0) {
        servers.shift(server, server.counted, Server::work, run.now);
        return start_work(run, entity, server);
    }
    servers.shift(server, server.counted, Server::setup, run.now);
    server.began = run.now;
    run.note(TraceEvent::Kind::setup_started, index, &entity, server.number);
    run.timers.set(entity, run.now + server.changeover.left);
}

/// Of interruptible work, the lowest priority gives way first, then the latest started, then the highest id.
void Facility::start_using(Run& run, Entity& entity, const Server& server) {
    if (!plan->claims.empty())
        take_units(run, plan->claims);
    if (counts_waiting)
        run.agenda.review(*this);
    if (plan->preempts || plan->pauses) {
        entity.rank = entity.priority;
        entity.since = -server.seated;
        entity.order = -entity.id;
        interruptible_.insert(run.entities, entity);
    }
}

void Facility::stop_using(Run& run, Entity& entity) {
    if (plan->preempts || plan->pauses)
        interruptible_.remove(run.entities, entity);
    if (!plan->claims.empty())
        give_back_units(run, plan->claims);
}

/// It lasts until the work is done or the server fails.
inline void Facility::start_work(Run& run, Entity& entity, Server& server) {
    server.began = run.now;
    server.setting_up = none;
    server.last_type = entity.type;
    run.note(TraceEvent::Kind::work_started, index, &entity, server.number);
    if (const Tick spell = std::min(server.job.left, server.to_failure); spell > 0) [[likely]]
        run.timers.set(entity, run.now + spell);
    else
        on_timer(run, entity);
}

void Facility::on_timer(Run& run, Entity& entity) {
    Server& server = servers[entity.server];
    if (server.state == Server::setup) [[unlikely]] {
        server.changeover.left = 0;
        servers.shift(server, Server::setup, Server::work, run.now);
        return start_work(run, entity, server);
    }
    if (server.to_failure <= server.job.left) [[unlikely]]
        return end_work_with_failure(run, entity, server);
    server.to_failure -= server.job.left;
    end_work(run, entity, server);
}

inline void Facility::end_work(Run& run, Entity& entity, Server& server) {
    if (has_features_) [[unlikely]]
        stop_using(run, entity);
    complete(server, run.now);
    entity.is_in_step = false;
    run.note(TraceEvent::Kind::work_ended, index, &entity, server.number);
    // Work that a failure has halted may have been waiting for this to end.
    if (has_other_moves || counts_waiting) [[unlikely]]
        announce_change(run);
    offer(run, entity);
}

/// Work that ends as the server fails is complete.
void Facility::end_work_with_failure(Run& run, Entity& entity, Server& server) {
    run.agenda.hold();
    if (server.to_failure == server.job.left) {
        server.to_failure = 0;
        end_work(run, entity, server);
    }
    fail(run, server);
}

void Facility::announce_change(Run& run) {
    capacity = servers.places() + displaced_.size();
    has_other_moves = !halted_.empty() || !displaced_.empty();
    if (has_other_moves)
        run.agenda.wake(*this);
    announce_room(run);
    run.agenda.review(*this);
}

void Facility::clear_own_statistics(Tick now) {
    service = completed = preempted = failures = 0;
    servers.clear_statistics(now);
}

} // namespace takt::inline core
