// Taking an entity, working and letting it go.
#include "engine/blocks/facility/facility.hpp"

#include "engine/moves/units.hpp"

namespace takt::inline core {

Facility::Facility(const FacilityPlan& own)
    : NodeOf(own), has_simple_work_(own.has_simple_work()), takes_loads_(own.takes_loads),
      is_steady_(own.has_one_phase()), enters_plainly_(has_simple_work_ && !has_more_on_enter),
      has_one_phase_(own.has_one_phase()), time_(own.time),
      servers(own.servers.is_constant() ? to_count(own.servers.value) : 0) {
    capacity = servers.places();
}

bool Facility::accepts(Run& run, Entity& entity, Index) {
    if (has_one_phase_ && entity.node != index) [[likely]] {
        if (has_room(*this) && has_units(run, own_plan().handover(Phase::none, Phase::work).missing, &entity))
            return true;
        if (!has_room(*this) && (!plan->preempts || (!plan->uses_units && !outranks_some_work(run, entity))))
            return false;
    }
    return accepts_or_enlists(run, entity);
}

bool Facility::accepts_or_enlists(Run& run, Entity& entity) {
    const bool has_server = takes_loads_ || entity.node == index ? spare_for(entity) > 0 : inside.value() < capacity;
    if (!has_server && !plan->preempts)
        return false;
    const Claims& claims = units_to_begin(run, entity);
    const Claim* const lacking = has_server ? first_lacking(run, claims, &entity) : nullptr;
    if (has_server && !lacking)
        return true;
    if (plan->preempts) {
        if (FewIndices victims; choose_victims(run, entity, victims))
            return true;
        enlist_for_all(run, claims, entity);
    } else {
        enlist(run, claims, *lacking, entity);
    }
    if (lacking)
        run.agenda.review(*this);
    return false;
}

[[gnu::flatten]] void Facility::enter(Run& run, Entity& entity, Index port) {
    if (!enters_plainly_ || run.tracing) [[unlikely]]
        return enter_with_features(run, entity, port);
    const Tick work =
        entity.step_time == no_time ? duration_at_hand(run, time_) : std::exchange(entity.step_time, no_time);
    if (work == no_time) [[unlikely]]
        return enter_with_features(run, entity, port);
    inside.add_untimed(1);
    admit(run, entity, Path::plain);
    start_simple_work(run, entity, servers[servers.lowest_free()], work, Path::plain);
}

[[gnu::flatten]] void Facility::enter_with_features(Run& run, Entity& entity, Index port) {
    const FacilityPlan& own = own_plan();
    Server* const vacated = own.preempts && port != rider_port && (own.uses_units || servers.spare() <= 0)
                                ? make_room(run, entity)
                                : nullptr;
    inside.add_untimed(1);
    admit(run, entity);
    if (has_one_phase_) {
        const Tick work = take_time(run, entity, time_);
        const double wanted = own.has_setup ? setup_wanted_by(run, entity) : unset;
        Server& server = vacated ? *vacated : servers[own.has_setup ? best_free_server(wanted) : servers.lowest_free()];
        if (needs_setup(server, wanted)) {
            Job job;
            job.phases[Phase::work] = {work, work};
            return seat(run, entity, server, wanted, std::move(job));
        }
        if (!has_simple_work_) {
            server.seated = run.now;
            server.wanted = wanted;
            server.phase = Phase::work;
            server.phases[Phase::setup] = {};
            begin_using(run, entity, server);
        }
        return start_simple_work(run, entity, server, work);
    }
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

[[gnu::flatten]] void Facility::on_timer(Run& run, Entity& entity) {
    Server& server = servers[entity.server];
    const Tick left = server.phases[Phase::work].left;
    if (!takes_plain_path(run) || server.phase != Phase::work || server.to_failure <= left || server.pieces_left == 1 ||
        server.due != 0) [[unlikely]]
        return end_spell(run, entity);
    server.to_failure -= left;
    has_simple_work_ ? finish_plainly(run, entity, server) : stop_using_and_finish_plainly(run, entity, server);
}

[[gnu::flatten]] void Facility::stop_using_and_finish_plainly(Run& run, Entity& entity, Server& server) {
    stop_using(run, entity, server, Phase::none);
    finish_plainly(run, entity, server);
}

void Facility::finish_plainly(Run& run, Entity& entity, Server& server) {
    --server.pieces_left;
    count_work(server);
    entity.is_in_step = false;
    entity.since = run.now;
    if (!may_go_at_once(run))
        return block(run, entity, server);
    leave(run, entity, Path::plain, Server::work);
    send(run, entity, only_way, Path::plain);
}

void Facility::block(Run& run, Entity& entity, Server& server) {
    servers.shift(server, Server::work, Server::blocked, run.now);
    if (has_room(*only_way.to))
        run.agenda.wake_before_waiting(*this);
    line_up(run, entity);
}

/// The phase is done, a stop has fallen due, or the units have come.
[[gnu::flatten]] void Facility::end_spell(Run& run, Entity& entity) {
    Server& server = servers[entity.server];
    if (server.state == Server::awaiting) [[unlikely]]
        return run_phase(run, entity, server);
    if (server.phase == Phase::work) [[likely]] {
        const Tick left = server.phases[Phase::work].left;
        if (server.to_failure <= left) [[unlikely]]
            return reach_due_stop(run, entity, server);
        server.to_failure -= left;
        if (has_one_phase_) [[likely]] {
            if (!has_simple_work_)
                stop_using(run, entity, server, Phase::none);
            return finish(run, entity, server, Server::work);
        }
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
    review_steadiness();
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
