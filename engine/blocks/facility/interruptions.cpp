// Pre-emption, pauses and breakdowns: one rule for how a phase stops, and for how it goes on.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {

/// Stops the server's phase, and gives back what that uses, unless it is to keep that.
void Facility::halt(Run& run, Entity& entity, Server& server, bool keeps_units) {
    run.timers.cancel(entity);
    server.waits_after = keeps_units && plan->uses_units ? server.phase : Phase::none;
    stop_using(run, entity, server, server.waits_after);
    const Tick spent = server.state == Server::awaiting ? 0 : run.now - server.began;
    Tick& left = server.phases[server.phase].left;
    left -= left < never ? spent : 0;
    server.to_failure -= server.phase == Phase::work ? spent : 0;
    servers.shift(server, server.state, Server::halted, run.now);
    entity.since = run.now;
    note_on(run, TraceEvent::Kind::interrupted, entity, server);
}

/// Takes the entity from its server, to wait inside.
void Facility::interrupt(Run& run, Entity& entity, bool is_preempted) {
    Server& server = servers[entity.server];
    halt(run, entity, server);
    note_on(run, TraceEvent::Kind::freed, entity, server);
    Job job{server.phases, takes_loads_ ? std::exchange(riders_[server.number], {}) : std::vector<Index>()};
    job.phases[Phase::setup] = {};
    if (Work& cut_short = job.phases[next_phase(server, Phase::load)];
        is_preempted && own_plan().preempt == FacilityPlan::Preempt::restart)
        cut_short.left = cut_short.whole;
    preempted += is_preempted ? 1 : 0;
    entity.server = none;
    for (const Index rider : job.riders)
        run.entities[rider].server = none;
    displaced_jobs_[entity.index] = std::move(job);
    servers.vacate(server, Server::halted, run.now);
    wait_to_resume(run, displaced_, entity);
    announce_change(run);
    begin_due_stop(run, server);
}

Tick Facility::stand_still(Run& run, Entity& entity) {
    if (entity.server != none && servers[entity.server].is_running()) {
        halt(run, entity, servers[entity.server], true);
        wait_to_resume(run, halted_, entity);
    }
    announce_change(run);
    return never;
}

/// The highest priority goes on first, then the earliest interrupted, then the lowest id.
void Facility::wait_to_resume(Run& run, Lane& lane, Entity& entity) {
    entity.rank = -entity.priority;
    entity.order = entity.id;
    lane.insert(run.entities, entity);
}

/// The servers that are free for the entity, counting one that it is about to leave. It can be negative.
std::int64_t Facility::spare_for(const Entity& entity) const {
    const bool frees_its_own = entity.node == index && entity.server != none && !takes_loads_ &&
                               (!servers[entity.server].is_stopped() || entity.server >= servers.duty());
    return servers.spare() + (frees_its_own ? 1 : 0);
}

/// The work that would lose its server to the entity, or `none`. A server on which a stop is due takes no new entity.
Index Facility::loser_of_server(const Run& run, const Entity& entity) const {
    if (interruptible_.empty())
        return none;
    const auto can_take_over = [&](Index e) { return servers[run.entities[e].server].due == 0; };
    Index weakest = interruptible_.head(run.entities);
    if (!can_take_over(weakest)) {
        weakest = none;
        interruptible_.for_each(run.entities, [&](const Entity& other) {
            if (can_take_over(other.index) &&
                (weakest == none || interruptible_.is_before(run.entities, other.index, weakest)))
                weakest = other.index;
        });
    }
    return weakest != none && run.entities[weakest].priority < entity.priority ? weakest : none;
}

/// Finds the work that must be interrupted for the entity to start, the loser of its server first. False if none would
/// do.
bool Facility::choose_victims(Run& run, const Entity& entity, FewIndices& victims) const {
    if (entity.priority < own_plan().preempt_from || servers.duty() == 0)
        return false;
    if (spare_for(entity) <= 0 && victims.emplace_back(loser_of_server(run, entity)) == none)
        return false;
    return !plan->uses_units ||
           add_victims_for_units(run, units_to_begin(run, entity), &entity, entity.priority, victims);
}

/// Interrupts what must give way for the entity to start. Returns the server that it is to take over, if any.
Server* Facility::make_room(Run& run, const Entity& entity) {
    if (servers.spare() > 0 && has_units(run, units_to_begin(run, entity), &entity))
        return nullptr;
    FewIndices victims;
    if (!choose_victims(run, entity, victims))
        run.fault(index, fmt::format("{} was let in by its priority, which its generator's set then lowered. Give the "
                                     "priority to its type.",
                                     run.entity_text(entity)));
    Server* const vacated = servers.spare() > 0 ? nullptr : &servers[run.entities[victims.front()].server];
    preempt_work(run, victims);
    return vacated;
}

/// The next phase may run as overtime, unless the facility pauses; one that a stop has halted may not.
bool Facility::can_go_on(Run& run, const Entity& halted) {
    const Server& server = servers[halted.server];
    if (servers.running() >= servers.duty() && (server.waits_after == Phase::none || plan->pauses))
        return false;
    const Claims& missing = own_plan().handover(server.waits_after, server.phase).missing;
    const Claim* const lacking = first_lacking(run, missing, &halted);
    if (lacking)
        enlist(run, missing, *lacking, halted);
    return !lacking;
}

/// The going on of the entity that has the best claim to, and can. Where all need the same, only the first are asked.
Move Facility::other_move(Run& run) {
    Entity* first = nullptr;
    const auto ask = [&](const Lane& lane, const auto& can_go) {
        const auto ask_one = [&](const Entity& entity) {
            if ((!first || goes_before(run.entities, entity, *first)) && !run.staff.loan_of(entity) &&
                can_go(run.entities[entity.index]))
                first = &run.entities[entity.index];
        };
        if (own_plan().has_phases || own_plan().asks_by_entity || !run.staff.loans.empty())
            lane.for_each(run.entities, ask_one);
        else if (!lane.empty())
            ask_one(run.entities[lane.head(run.entities)]);
    };
    ask(halted_, [&](const Entity& entity) { return can_go_on(run, entity); });
    ask(displaced_, [&](Entity& entity) { return accepts(run, entity, 0); });
    return first ? Move{MoveClass::work_or_queue, true, first} : Move();
}

void Facility::make_other_move(Run& run, const Move& move) {
    Entity& entity = *move.entity;
    run.agenda.count_move();
    run.agenda.hold();
    if (entity.server != none) {
        halted_.remove(run.entities, entity);
        start_phase(run, entity, servers[entity.server]);
    } else {
        displaced_.remove(run.entities, entity);
        Server* const vacated = plan->preempts ? make_room(run, entity) : nullptr;
        seat(run, entity, vacated, std::move(displaced_jobs_.extract(entity.index).mapped()));
    }
    announce_change(run);
    run.agenda.wake(*this);
}

} // namespace takt::inline core
