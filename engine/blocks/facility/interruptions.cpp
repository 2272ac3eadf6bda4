// Pre-emption, pauses and failures: one rule for how work stops, and for how it goes on.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {

/// Stops the server's setup or work, and gives back what that uses.
void Facility::halt(Run& run, Entity& entity, Server& server) {
    run.timers.cancel(entity);
    stop_using(run, entity);
    const Tick spent = run.now - server.began;
    if (server.state == Server::setup) {
        server.changeover.left -= server.changeover.left < never ? spent : 0;
    } else {
        server.job.left -= server.job.left < never ? spent : 0;
        server.to_failure -= spent;
    }
    servers.shift(server, server.state, Server::halted, run.now);
    entity.since = run.now;
    run.note(TraceEvent::Kind::interrupted, index, &entity, server.number);
}

/// Takes the entity from its server, to wait inside.
void Facility::interrupt(Run& run, Entity& entity, bool is_preempted) {
    Server& server = servers[entity.server];
    halt(run, entity, server);
    const bool restarts = is_preempted && own_plan().preempt == FacilityPlan::Preempt::restart;
    displaced_jobs_[entity.index] = {server.job.whole, restarts ? server.job.whole : server.job.left};
    preempted += is_preempted ? 1 : 0;
    entity.server = none;
    run.note(TraceEvent::Kind::freed, index, &entity, server.number);
    servers.vacate(server, Server::halted, run.now);
    wait_to_resume(run, displaced_, entity);
    announce_change(run);
}

/// The highest priority goes on first, then the earliest interrupted, then the lowest id.
void Facility::wait_to_resume(Run& run, Lane& lane, Entity& entity) {
    entity.rank = -entity.priority;
    entity.order = entity.id;
    lane.insert(run.entities, entity);
}

/// The servers that are free for the entity, counting one that it is about to leave. It can be negative.
std::int64_t Facility::spare_for(const Entity& entity) const {
    const bool frees_its_own = entity.node == index && entity.server != none &&
                               (!servers[entity.server].is_down || entity.server >= servers.duty());
    return servers.spare() + (frees_its_own ? 1 : 0);
}

/// Finds the work that must be interrupted for the entity to start, the loser of its server first. False if none would
/// do.
bool Facility::choose_victims(const Run& run, const Entity& entity, FewIndices& victims) const {
    if (entity.priority < own_plan().preempt_from || servers.duty() == 0)
        return false;
    if (spare_for(entity) <= 0) {
        if (interruptible_.empty() || run.entities[interruptible_.head(run.entities)].priority >= entity.priority)
            return false;
        victims.push_back(interruptible_.head(run.entities));
    }
    return plan->claims.empty() || add_victims_for_units(run, plan->claims, entity, victims);
}

/// Interrupts what must give way to an entity that cannot start. Returns the server that it is to take over, if any.
Server* Facility::make_room(Run& run, const Entity& entity) {
    FewIndices victims;
    if (!choose_victims(run, entity, victims))
        run.fault(index, fmt::format("{} was let in by its priority, which its generator's set then lowered. Give the "
                                     "priority to its type.",
                                     run.entity_text(entity)));
    Server* const vacated = servers.spare() > 0 ? nullptr : &servers[run.entities[victims.front()].server];
    for (const Index victim : victims)
        run.nodes[run.entities[victim].node].interrupt(run, run.entities[victim], true);
    return vacated;
}

/// The resuming of the interrupted work that has the best claim to go on and can.
Move Facility::other_move(Run& run) {
    Entity* first = nullptr;
    if (!halted_.empty() && servers.running() < servers.duty()) {
        first = &run.entities[halted_.head(run.entities)];
        if (const Claim* lacking = first_lacking(run, plan->claims))
            enlist(run, *lacking, *std::exchange(first, nullptr));
    }
    if (!displaced_.empty()) {
        // If the strongest of those without a server is refused, so are the others.
        Entity& strongest = run.entities[displaced_.head(run.entities)];
        if ((!first || goes_before(run.entities, strongest, *first)) && accepts(run, strongest, 0))
            first = &strongest;
    }
    return first ? Move{MoveClass::work_or_queue, true, first} : Move();
}

void Facility::make_other_move(Run& run, const Move& move) {
    Entity& entity = *move.entity;
    run.agenda.count_move();
    run.agenda.hold();
    if (entity.server != none) {
        halted_.remove(run.entities, entity);
        go_on(run, entity, servers[entity.server]);
    } else {
        displaced_.remove(run.entities, entity);
        Server* const vacated = can_start(run) ? nullptr : make_room(run, entity);
        seat(run, entity, vacated ? *vacated : best_free_server(entity.type),
             displaced_jobs_.extract(entity.index).mapped());
    }
    announce_change(run);
    run.agenda.wake(*this);
}

} // namespace takt::inline core
