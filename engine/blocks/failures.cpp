// Servers failing, and their repairs.
#include "engine/blocks/blocks.hpp"

namespace takt::inline core {

[[gnu::noinline]] void fail(Run& run, Index facility, Index s) {
    const Post post(run, facility, s);
    FacilityState& state = post.state;
    Server& server = post.server;
    const Index n = post.plan.node;
    if (server.entity == none && s >= state.duty)
        return mend(run, facility, s);
    if (server.is_running()) {
        halt(run, post);
        run.note(TraceEvent::Kind::interrupted, n, server.entity, s);
    }
    if (server.counted == Server::halted)
        state.halted.remove(run.entities, server.entity);
    ++state.totals.failures;
    server.is_down = true;
    state.free.set(s, false);
    recount(run, post);
    disturb(run, facility);
    run.note(TraceEvent::Kind::failed, n, none, s);
    run.broken.emplace_back(facility, s);
    run.repairs_may_start = true;
}

[[gnu::noinline]] void start_repairs(Run& run) {
    std::erase_if(run.broken, [&](std::pair<Index, Index> broken) {
        const auto [facility, server] = broken;
        const FacilityPlan& plan = run.plan->facilities[facility];
        if (!has_units(run, plan.crew))
            return false;
        use_units(run, plan.crew, 1);
        if (const Tick repair = read_duration(run, plan.repair); repair == 0)
            on_repair_end(run, facility, server);
        else
            run.set_background_timer(run.now + repair, Timer::repair_ends, facility, server);
        return true;
    });
    run.repairs_may_start = false;
}

[[gnu::noinline]] void on_repair_end(Run& run, Index facility, Index server) {
    use_units(run, run.plan->facilities[facility].crew, -1);
    run.note(TraceEvent::Kind::repaired, run.plan->facilities[facility].node, none, server);
    mend(run, facility, server);
}

[[gnu::noinline]] void mend(Run& run, Index facility, Index s) {
    const Post post(run, facility, s);
    const FacilityPlan& plan = post.plan;
    Server& server = post.server;
    server.is_down = false;
    post.state.free.set(s, server.entity == none);
    recount(run, post);
    if (server.counted == Server::halted)
        wait_to_resume(run, post.state.halted, server.entity);
    disturb(run, facility);
    if (!plan.between)
        return;
    const Tick between = read_duration(run, plan.between);
    if (between == 0)
        refuse_value(run, plan.between, none, "it must be above 0");
    if (plan.fails_by_calendar)
        run.set_background_timer(run.now + between, Timer::server_fails, facility, s);
    else
        server.to_failure = between;
}

} // namespace takt::inline core
