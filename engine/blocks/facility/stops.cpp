// Breakdowns and planned stops. Each has its own clock on each server, and a server has one stop at a time.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {
namespace {

using Clock = StopPlan::Clock;

} // namespace

void Facility::add_server(Run& run) {
    Server& server = servers.add();
    if (takes_loads_)
        riders_.emplace_back();
    const std::vector<StopPlan>& stops = own_plan().stops;
    if (stops.empty())
        return;
    clocks_.push_back({.values = std::vector<std::int64_t>(stops.size(), never)});
    for (Index stop = 0; stop < stops.size(); ++stop)
        restart_clock(run, server, stop, true);
    begin_due_stop(run, server);
}

/// Brings the clocks that count working time or pieces up to date with the server's countdowns, marks the stops that
/// have fallen due, and sets the countdowns for the next. The clock of a stop that is due stands at `never`.
void Facility::wind_clocks(Server& server) {
    StopClocks& clocks = clocks_[server.number];
    const Tick worked = clocks.to_failure - std::exchange(server.to_failure, never);
    const std::int64_t pieces = clocks.pieces_left - std::exchange(server.pieces_left, unlimited);
    for (Index stop = 0; stop < clocks.values.size(); ++stop) {
        const Clock clock = own_plan().stops[stop].clock;
        std::int64_t& left = clocks.values[stop];
        if (clock == Clock::calendar || left >= never)
            continue;
        left -= clock == Clock::busy ? worked : pieces;
        if (left == 0) {
            server.due |= 1U << stop;
            left = never;
        }
        std::int64_t& countdown = clock == Clock::busy ? server.to_failure : server.pieces_left;
        countdown = std::min(countdown, left);
    }
    clocks.to_failure = server.to_failure;
    clocks.pieces_left = server.pieces_left;
}

void Facility::restart_clock(Run& run, Server& server, Index stop, bool is_first) {
    const StopPlan& own = own_plan().stops[stop];
    const Formula& interval = is_first && own.first ? own.first : own.between;
    std::int64_t& value = clocks_[server.number].values[stop];
    const auto set_timer = [&](Tick time) {
        run.timers.set_in_background(Timer::stoppage, index, time,
                                     std::bit_cast<std::uint32_t>(StopEvent{server.number, stop, 0}));
    };
    if (!interval)
        return set_timer(value = next_set_time(own, is_first ? run.now : std::max(run.now, value + 1)));
    const std::int64_t length = own.clock == Clock::count ? read_count(run, interval) : read_duration(run, interval);
    if (length == 0 && (&interval == &own.between || own.clock == Clock::count))
        refuse_value(run, interval, nullptr, "it must be above 0");
    if (own.clock == Clock::calendar)
        return set_timer(run.now + length);
    wind_clocks(server);
    value = length;
    wind_clocks(server);
}

void Facility::on_own_timer(Run& run, const Timer& timer) {
    const auto event = std::bit_cast<StopEvent>(timer.stamp);
    Server& server = servers[event.server];
    if (event.is_end)
        return end_stop(run, server);
    server.due |= 1U << event.stop;
    begin_due_stop(run, server);
}

/// The server has worked for as long as one of its stops allows. Work that ends just then is done.
void Facility::reach_due_stop(Run& run, Entity& entity, Server& server) {
    run.agenda.hold();
    Tick& left = server.phases[Phase::work].left;
    const Tick worked = std::exchange(server.to_failure, 0);
    left -= left < never ? worked : 0;
    server.began = run.now;
    wind_clocks(server);
    if (left == 0)
        end_phase(run, entity, server);
    else if (begin_due_stop(run, server); !server.is_stopped())
        work_on(run, entity, server);
    begin_due_stop(run, server);
}

/// The first in the list that can begin, if any.
void Facility::begin_due_stop(Run& run, Server& server) {
    const bool has_work = server.entity != none && server.state != Server::blocked;
    for (std::uint32_t due = server.due; due != 0 && !server.is_stopped(); due &= due - 1) {
        const auto stop = static_cast<Index>(std::countr_zero(due));
        const StopPlan& own = own_plan().stops[stop];
        if (has_work && own.waits_for_work())
            continue;
        server.due &= ~(1U << stop);
        const bool is_spared =
            own.clock == Clock::calendar && !own.is_planned && server.entity == none && server.number >= servers.duty();
        is_spared ? restart_clock(run, server, stop, false) : begin_stop(run, server, stop);
    }
}

void Facility::begin_stop(Run& run, Server& server, Index stop) {
    const bool is_planned = own_plan().stops[stop].is_planned;
    if (server.is_running()) {
        halt(run, run.entities[server.entity], server);
    } else if (server.state == Server::halted) {
        halted_.remove(run.entities, run.entities[server.entity]);
        give_back_units(run, own_plan().handover(std::exchange(server.waits_after, Phase::none), server.phase).kept,
                        {Taker::work, index, server.entity});
    }
    failures += is_planned ? 0 : 1;
    server.began = run.now;
    servers.set_stop(server, stop, is_planned, run.now);
    announce_change(run);
    run.note(is_planned ? TraceEvent::Kind::stop_started : TraceEvent::Kind::failed, index, nullptr, server.number);
    run.breakdowns.push_back({index, server.number});
    run.agenda.repairs_may_start = true;
    run.agenda.call_for_search();
}

bool Facility::start_repair(Run& run, Index number) {
    Server& server = servers[number];
    const Tick ends = begin_repair(run, own_plan().stops[server.stop], {index, number}, server.began);
    if (ends == no_time)
        return false;
    if (ends == run.now)
        end_stop(run, server);
    else
        run.timers.set_in_background(Timer::stoppage, index, ends,
                                     std::bit_cast<std::uint32_t>(StopEvent{number, server.stop, 1}));
    return true;
}

void Facility::end_stop(Run& run, Server& server) {
    const Index stop = server.stop;
    give_back_units(run, own_plan().stops[stop].claims, {Taker::repair, index, server.number});
    run.note(TraceEvent::Kind::repaired, index, nullptr, server.number);
    servers.set_stop(server, none, false, run.now);
    if (server.state == Server::halted)
        wait_to_resume(run, halted_, run.entities[server.entity]);
    announce_change(run);
    restart_clock(run, server, stop, false);
    begin_due_stop(run, server);
}

bool Facility::awaits_repair(const Run& run, const Server& server) const {
    return server.is_stopped() && std::ranges::contains(run.breakdowns, Breakdown{index, server.number});
}

} // namespace takt::inline core
