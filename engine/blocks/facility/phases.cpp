// Setups, loading, work and unloading, one after the other, and the units that they use.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/travel.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

InHand for_setup(const Entity& entity, const Server& server) {
    InHand hand(entity);
    hand.last_type = server.last_type;
    hand.last_setup = server.set_up_for;
    return hand;
}

/// What cannot be told before the entity enters is taken to last.
bool seems_to_last(Run& run, const Formula& time, InHand hand) {
    return time && (!is_foreseeable(time) || read_duration(run, time, hand) > 0);
}

} // namespace

double Facility::setup_wanted_by(Run& run, const Entity& entity) const {
    const FacilityPlan& own = own_plan();
    if (!own.setup_by)
        return own.has_setup ? text_value(entity.type) : unset;
    const double wanted = read_value(run, own.setup_by, entity);
    return key_of(wanted) == key_of(text_value(0)) ? unset : wanted;
}

/// `wanted` is unset for an entity that any setup will do for.
bool Facility::needs_setup(const Server& server, double wanted) const {
    return !is_unset(wanted) && !is_unset(server.set_up_for) && key_of(server.set_up_for) != key_of(wanted);
}

/// One that needs no setup, then one that has begun this setup, then the lowest. It is `none` while those that
/// have just come on duty for the first time are yet to be added.
Index Facility::best_free_server(double wanted) const {
    Index best = servers.lowest_free_from(0);
    if (best == none || !needs_setup(servers[best], wanted))
        return best;
    const auto cost = [&](Index s) {
        return !needs_setup(servers[s], wanted) ? 0 : key_of(servers[s].setting_up) == key_of(wanted) ? 1 : 2;
    };
    for (Index s = best; cost(best) > 0 && (s = servers.lowest_free_from(s + 1)) < servers.duty();)
        if (cost(s) < cost(best))
            best = s;
    return best;
}

bool Facility::has_server_set_up_for(Run& run, const Entity& entity) const {
    return servers.lowest_free_from(0) < servers.duty() && [&, wanted = setup_wanted_by(run, entity)] {
        return !needs_setup(servers[best_free_server(wanted)], wanted);
    }();
}

const Formula& Facility::setup_time(const Server& server, double wanted) const {
    const FacilityPlan& own = own_plan();
    const auto listed = own.setup_table.find({key_of(server.set_up_for), key_of(wanted)});
    return listed == own.setup_table.end() ? own.setup : listed->second;
}

/// The one that the entity would begin with if it entered now, or had a server again.
Phase::Kind Facility::first_phase(Run& run, const Entity& entity) const {
    const FacilityPlan& own = own_plan();
    const bool is_displaced = entity.node == index && entity.server == none;
    try {
        if (own.has_setup) {
            const Index taken_over = spare_for(entity) > 0 ? none : loser_of_server(run, entity);
            const double wanted = setup_wanted_by(run, entity);
            const Index s = taken_over != none     ? run.entities[taken_over].server
                            : servers.spare() > 0  ? best_free_server(wanted)
                            : entity.node == index ? entity.server
                                                   : none;
            if (s != none && needs_setup(servers[s], wanted) &&
                seems_to_last(run, setup_time(servers[s], wanted), for_setup(entity, servers[s])))
                return Phase::setup;
        }
        for (const Phase::Kind phase : {Phase::load, Phase::work, Phase::unload}) {
            const Formula& time = phase == Phase::load ? own.load : phase == Phase::work ? own.time : own.unload;
            const bool is_by_route = phase == Phase::work && (!time || entity.step_time > 0);
            if (is_displaced ? displaced_jobs_.at(entity.index).phases[phase].left > 0
                             : is_by_route || seems_to_last(run, time, entity))
                return phase;
        }
    } catch (const RunFault&) {
        // It reads what the entity is given as it enters. Once it is on a server, it waits there for what it lacks.
        return Phase::none;
    }
    return Phase::none;
}

const Claims& Facility::units_to_begin(Run& run, const Entity& entity) const {
    const FacilityPlan& own = own_plan();
    return own.handover(Phase::none, own.has_phases && own.uses_units ? first_phase(run, entity) : Phase::work).missing;
}

const Claims& Facility::units_in_use_by(const Entity& entity) const {
    return own_plan().handover(Phase::none, servers[entity.server].phase).missing;
}

/// On the server that was vacated for it, or else on the best that is free.
void Facility::seat(Run& run, Entity& entity, Server* vacated, Job job) {
    const double wanted = setup_wanted_by(run, entity);
    seat(run, entity, vacated ? *vacated : servers[best_free_server(wanted)], wanted, std::move(job));
}

void Facility::seat(Run& run, Entity& entity, Server& server, double wanted, Job job) {
    entity.server = server.number;
    servers.seat(server, entity);
    server.seated = run.now;
    server.wanted = wanted;
    if (takes_loads_) {
        riders_[server.number] = std::move(job.riders);
        for (const Index rider : riders_[server.number])
            run.entities[rider].server = server.number;
    }
    if (needs_setup(server, wanted)) {
        if (key_of(server.setting_up) == key_of(wanted))
            job.phases[Phase::setup] = server.phases[Phase::setup];
        else if (const Formula& time = setup_time(server, wanted))
            job.phases[Phase::setup].whole = job.phases[Phase::setup].left =
                read_duration(run, time, for_setup(entity, server));
        server.setting_up = wanted;
    }
    server.phases = job.phases;
    server.phase = next_phase(server, Phase::setup);
    if (has_units(run, own_plan().handover(Phase::none, server.phase).missing, &entity)) [[likely]]
        start_phase(run, entity, server);
    else
        wait_for_phase(run, entity, server);
}

/// The first from this one on that takes time. Where all phases use the same units, the work counts even if it takes
/// none.
Phase::Kind Facility::next_phase(const Server& server, std::size_t from) const {
    while (from < Phase::none && server.phases[from].left == 0 && (from != Phase::work || own_plan().has_phases))
        ++from;
    return static_cast<Phase::Kind>(from);
}

/// Takes the units that the server's phase lacks, which must be free, and lets it be interrupted.
void Facility::begin_using(Run& run, Entity& entity, Server& server) {
    const Phase::Kind phase = server.phase;
    if (plan->uses_units) {
        const Phase::Kind before = std::exchange(server.waits_after, Phase::none);
        const Tick lacked_since = std::max(entity.since, before == Phase::none ? short_of_units_since_ : 0);
        take_units(run, own_plan().handover(before, phase).missing, {Taker::work, index, entity.index},
                   run.now - std::min(lacked_since, run.now));
    }
    if (counts_waiting)
        run.agenda.review(*this);
    if (plan->preempts || plan->pauses) {
        // The lowest priority gives way first, then the latest started, then the highest id.
        entity.rank = entity.priority;
        entity.since = -server.seated;
        entity.order = -entity.id;
        interruptible_.insert(run.entities, entity);
        // Those who could not take the server or its units from the phase before may be able to now.
        if (plan->preempts && (own_plan().has_phases || own_plan().has_setup)) {
            announce_room(run);
            note_change(run);
            announce_units(run, own_plan().handover(Phase::none, phase).missing, entity);
        }
    }
    if (phase != Phase::setup) {
        server.setting_up = unset;
        if (!is_unset(server.wanted)) {
            server.set_up_for = server.wanted;
            server.last_type = entity.type;
        }
    }
}

/// Starts or resumes the server's phase.
void Facility::start_phase(Run& run, Entity& entity, Server& server) {
    begin_using(run, entity, server);
    if (own_plan().awaits_units && await_units(run, entity, server)) [[unlikely]]
        return;
    run_phase(run, entity, server);
}

/// False if all that the entity has are there.
bool Facility::await_units(Run& run, Entity& entity, Server& server) {
    const Tick there = std::max(arrival_of(run, run.staff.held_by(entity.index, Taker::work)),
                                arrival_of(run, run.staff.held_by(entity.index, Taker::seized)));
    if (there == run.now)
        return false;
    servers.shift(server, server.counted, Server::awaiting, run.now);
    note_on(run, TraceEvent::Kind::phase_ended, entity, server);
    run.timers.set(entity, there);
    return true;
}

void Facility::run_phase(Run& run, Entity& entity, Server& server) {
    const Phase::Kind phase = server.phase;
    servers.shift(server, server.counted, Server::state_in(phase), run.now);
    using enum TraceEvent::Kind;
    note_on(run, std::array{setup_started, loading_started, work_started, unloading_started, work_started}[phase],
            entity, server);
    if (phase == Phase::work)
        return work_on(run, entity, server);
    server.began = run.now;
    if (phase == Phase::none)
        return end_phase(run, entity, server);
    run.timers.set(entity, run.now + server.phases[phase].left);
}

void Facility::end_phase(Run& run, Entity& entity, Server& server) {
    const Phase::Kind ended = server.phase;
    server.phases[ended].left = 0;
    const Phase::Kind next = ended == Phase::none ? ended : next_phase(server, ended + 1);
    stop_using(run, entity, server, next);
    if (next == Phase::none) {
        // Even a setup that nothing follows leaves the server set up.
        if (ended == Phase::setup)
            server.set_up_for = std::exchange(server.setting_up, unset);
        return finish(run, entity, server, server.counted);
    }
    server.phase = next;
    server.waits_after = plan->uses_units ? ended : Phase::none;
    // Units that it lacks go to whoever has the best claim.
    if (own_plan().handover(ended, next).missing.empty())
        start_phase(run, entity, server);
    else
        wait_for_phase(run, entity, server);
}

void Facility::wait_for_phase(Run& run, Entity& entity, Server& server) {
    servers.shift(server, server.counted, Server::halted, run.now);
    note_on(run, TraceEvent::Kind::phase_ended, entity, server);
    entity.since = run.now;
    wait_to_resume(run, halted_, entity);
    announce_change(run);
}

/// The server's phase no longer runs, and gives back the units that `next` does not need.
void Facility::stop_using(Run& run, Entity& entity, const Server& server, Phase::Kind next) {
    if (plan->preempts || plan->pauses)
        interruptible_.remove(run.entities, entity);
    if (plan->uses_units)
        give_back_units(run, own_plan().handover(server.phase, next).given_back, {Taker::work, index, entity.index});
}

} // namespace takt::inline core
