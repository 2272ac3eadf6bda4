// Taking an entity, working and letting it go.
#include "engine/blocks/facility/facility.hpp"

#include "engine/moves/units.hpp"

namespace takt::inline core {

Facility::Facility(const FacilityPlan& own)
    : NodeOf(own), has_simple_work_(own.has_simple_work()), takes_loads_(own.takes_loads), time_(own.time),
      servers(own.servers.is_constant() ? to_count(own.servers.value) : 0) {
    capacity = servers.places();
}

bool Facility::accepts(Run& run, Entity& entity, Index) {
    const bool has_server = takes_loads_ || entity.node == index ? spare_for(entity) > 0 : inside.value() < capacity;
    if (!has_server && !plan->preempts)
        return false;
    const Claims& claims = units_to_begin(run, entity);
    const Claim* const lacking = has_server ? first_lacking(run, claims) : nullptr;
    if (has_server && !lacking)
        return true;
    if (plan->preempts) {
        if (FewIndices victims; choose_victims(run, entity, victims))
            return true;
        for (const Claim& claim : claims)
            enlist(run, claim, entity);
    } else {
        enlist(run, *lacking, entity);
    }
    if (lacking)
        run.agenda.review(*this);
    return false;
}

void Facility::enter(Run& run, Entity& entity, Index port) {
    if (!has_simple_work_) [[unlikely]]
        return enter_with_features(run, entity, port);
    inside.add_untimed(1);
    admit(run, entity);
    const Tick work = take_time(run, entity, time_);
    start_simple_work(run, entity, servers[servers.lowest_free_from(0)], work);
}

void Facility::enter_with_features(Run& run, Entity& entity, Index port) {
    const FacilityPlan& own = own_plan();
    Server* const vacated = own.preempts && port != rider_port ? make_room(run, entity) : nullptr;
    inside.add_untimed(1);
    admit(run, entity);
    if (port == rider_port) {
        entity.step_time = no_time;
        return boarding_.push_back(entity.index);
    }
    Job job{.riders = {boarding_.rbegin(), boarding_.rend()}};
    boarding_.clear();
    const auto bring = [&](Phase::Kind phase, Tick time) { job.phases[phase] = {time, time}; };
    bring(Phase::work, take_time(run, entity, time_));
    if (own.load)
        bring(Phase::load, read_duration(run, own.load, entity));
    if (own.unload)
        bring(Phase::unload, read_duration(run, own.unload, entity));
    seat(run, entity, vacated, std::move(job));
}

void Facility::on_timer(Run& run, Entity& entity) {
    Server& server = servers[entity.server];
    if (server.phase == Phase::work) [[likely]] {
        const Tick left = server.phases[Phase::work].left;
        if (server.to_failure <= left) [[unlikely]]
            return reach_due_stop(run, entity, server);
        server.to_failure -= left;
        if (has_simple_work_) [[likely]]
            return finish(run, entity, server, Server::work);
    }
    end_phase(run, entity, server);
}

void Facility::finish(Run& run, Entity& entity, Server& server, Server::State from) {
    complete(server, from, run.now);
    entity.is_in_step = false;
    note_on(run, TraceEvent::Kind::work_ended, entity, server);
    note_change(run);
    if (--server.pieces_left == 0 || server.due != 0 || takes_loads_) [[unlikely]]
        return finish_with_stop_or_riders(run, entity, server);
    offer(run, entity);
}

void Facility::finish_with_stop_or_riders(Run& run, Entity& entity, Server& server) {
    run.agenda.hold();
    offer(run, entity);
    for (std::size_t n = takes_loads_ ? riders_[server.number].size() : 0; n-- > 0;) {
        Entity& rider = run.entities[riders_[server.number][n]];
        rider.is_in_step = false;
        ++completed;
        service += server.phases[Phase::work].whole;
        offer(run, rider);
    }
    if (server.pieces_left == 0)
        wind_clocks(server);
    begin_due_stop(run, server);
}

/// A server is free when the last of its load has left.
void Facility::leave_stopped_or_shared(Run& run, Entity& entity, Server& server) {
    if (takes_loads_ && !riders_[server.number].empty()) {
        std::vector<Index>& riders = riders_[server.number];
        if (server.entity == entity.index)
            std::swap(server.entity, riders.back());
        riders.erase(std::ranges::find_last(riders, entity.index).begin());
        return;
    }
    run.note(TraceEvent::Kind::freed, index, &entity, server.number);
    if (server.is_stopped()) {
        servers.vacate_while_stopped(server, run.now);
        announce_change(run);
    } else {
        servers.vacate(server, Server::blocked, run.now);
        note_change(run);
    }
}

void Facility::note_on(Run& run, TraceEvent::Kind kind, const Entity& entity, const Server& server) {
    if (!run.tracing) [[likely]]
        return;
    run.note(kind, index, &entity, server.number);
    if (takes_loads_ && !riders_[server.number].empty())
        run.trace.back().members = static_cast<int>(riders_[server.number].size() + 1);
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

std::size_t Facility::further_bytes() const {
    return servers.bytes() + displaced_jobs_.size() * 2 * sizeof(Job) + bytes_of(riders_) +
           clocks_.size() * (sizeof(StopClocks) + own_plan().stops.size() * sizeof(Tick));
}

} // namespace takt::inline core
