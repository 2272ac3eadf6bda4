// Servers failing, and their repairs.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {

void Facility::on_own_timer(Run& run, const Timer& timer) {
    Server& server = servers[timer.stamp / 2];
    timer.stamp % 2 == fails ? fail(run, server) : end_repair(run, server);
}

void Facility::fail(Run& run, Server& server) {
    if (server.entity == none && server.number >= servers.duty())
        return renew(run, server);
    if (server.is_running())
        halt(run, run.entities[server.entity], server);
    else if (server.state == Server::halted)
        halted_.remove(run.entities, run.entities[server.entity]);
    ++failures;
    server.began = run.now;
    servers.set_down(server, true, run.now);
    announce_change(run);
    run.note(TraceEvent::Kind::failed, index, nullptr, server.number);
    run.breakdowns.push_back({index, server.number});
    run.agenda.repairs_may_start = true;
    run.agenda.call_for_search();
}

bool Facility::start_repair(Run& run, Index server) {
    const FacilityPlan& own = own_plan();
    if (!has_units(run, own.repair_claims))
        return false;
    take_units(run, own.repair_claims);
    if (const Tick repair = read_duration(run, own.repair); repair == 0)
        end_repair(run, servers[server]);
    else
        run.timers.set_in_background(Timer::stoppage, index, run.now + repair, 2 * server + is_repaired);
    return true;
}

void Facility::end_repair(Run& run, Server& server) {
    give_back_units(run, own_plan().repair_claims);
    run.note(TraceEvent::Kind::repaired, index, nullptr, server.number);
    servers.set_down(server, false, run.now);
    if (server.state == Server::halted)
        wait_to_resume(run, halted_, run.entities[server.entity]);
    announce_change(run);
    renew(run, server);
}

/// Draws the time to its next failure.
void Facility::renew(Run& run, Server& server) {
    const FacilityPlan& own = own_plan();
    if (!own.between)
        return;
    const Tick between = read_duration(run, own.between);
    if (between == 0)
        refuse_value(run, own.between, nullptr, "it must be above 0");
    if (own.fails_by_calendar)
        run.timers.set_in_background(Timer::stoppage, index, run.now + between, 2 * server.number + fails);
    else
        server.to_failure = between;
}

bool Facility::awaits_repair(const Run& run, const Server& server) const {
    return server.is_down && std::ranges::count(run.breakdowns, Breakdown{index, server.number}) > 0;
}

} // namespace takt::inline core
