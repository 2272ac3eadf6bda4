// Pre-emption, pauses and failures: one rule for who gives way, and how the work goes on.
#include "engine/blocks/blocks.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

struct Victim {
    Index facility;
    Index server;
};
using Victims = boost::container::small_vector<Victim, 8>;

void add_running(const Run& run, Index facility, double below_priority, Victims& victims) {
    const std::vector<Server>& servers = run.facilities[facility].servers;
    for (Index s = 0; s < servers.size(); ++s)
        if (servers[s].is_running() &&
            (run.entities[servers[s].entity].priority < below_priority || std::isnan(below_priority)))
            victims.push_back({facility, s});
}

constexpr double any_priority = std::numeric_limits<double>::quiet_NaN();

/// The lowest priority gives way first, then the latest started, then the highest id.
auto weakness(const Run& run) {
    return [&run](const Victim& victim) {
        const Server& server = run.facilities[victim.facility].servers[victim.server];
        const Entity& entity = run.entities[server.entity];
        return std::tuple(entity.priority, -server.seated, -entity.id);
    };
}

std::int64_t units_used(const Run& run, Index facility, Index resource) {
    const Claims& uses = run.plan->facilities[facility].uses;
    const auto claim = std::ranges::find(uses, resource, &Claim::resource);
    return claim == uses.end() ? 0 : claim->units;
}

/// The work that must be interrupted for the entity to start, the loser of its server first; nothing if that is not
/// enough.
std::optional<Victims> choose_victims(const Run& run, Index facility, Index e) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    const double priority = run.entities[e].priority;
    if (run.facilities[facility].duty < 1)
        return std::nullopt;
    Victims chosen;
    Victims weaker;
    if (spare_for(run, facility, e) <= 0) {
        add_running(run, facility, priority, weaker);
        if (weaker.empty())
            return std::nullopt;
        chosen.push_back(std::ranges::min(weaker, {}, weakness(run)));
    }
    const auto is_short = [&](const Claim& claim) {
        std::int64_t lack =
            run.resources[claim.resource].in_use.value() + claim.units - run.resources[claim.resource].units;
        for (const Victim& victim : chosen)
            lack -= units_used(run, victim.facility, claim.resource);
        return lack > 0;
    };
    weaker.clear();
    for (const Claim& claim : plan.uses)
        if (is_short(claim))
            for (const Index user : run.plan->resources[claim.resource].users)
                if (run.plan->facilities[user].preempt != FacilityPlan::Preempt::no)
                    add_running(run, user, priority, weaker);
    std::ranges::sort(weaker, {}, weakness(run));
    for (const Victim& victim : weaker) {
        const auto is_same = [&](const Victim& other) {
            return other.facility == victim.facility && other.server == victim.server;
        };
        const auto helps = [&](const Claim& claim) {
            return units_used(run, victim.facility, claim.resource) > 0 && is_short(claim);
        };
        if (std::ranges::none_of(chosen, is_same) && std::ranges::any_of(plan.uses, helps))
            chosen.push_back(victim);
    }
    return std::ranges::any_of(plan.uses, is_short) ? std::nullopt : std::optional(chosen);
}

void pause_above_duty(Run& run, Index facility) {
    const FacilityState& state = run.facilities[facility];
    Victims running;
    add_running(run, facility, any_priority, running);
    std::ranges::sort(running, {}, weakness(run));
    for (const Victim& victim : running)
        if (state.running() > state.duty)
            displace(run, facility, victim.server);
}

void pause_above_units(Run& run) {
    const auto is_overdrawn = [&](Index resource) {
        return run.resources[resource].in_use.value() > run.resources[resource].units;
    };
    Victims running;
    for (Index resource = 0; resource < run.resources.size(); ++resource)
        if (is_overdrawn(resource))
            for (const Index user : run.plan->resources[resource].users)
                if (run.plan->facilities[user].pauses)
                    add_running(run, user, any_priority, running);
    std::ranges::sort(running, {}, weakness(run));
    for (const auto [facility, server] : running)
        if (run.facilities[facility].servers[server].is_running() &&
            std::ranges::any_of(run.plan->facilities[facility].uses, is_overdrawn, &Claim::resource))
            displace(run, facility, server);
}

} // namespace

void disturb(Run& run, Index facility) {
    const FacilityState& state = run.facilities[facility];
    const FacilityPlan& plan = run.plan->facilities[facility];
    run.nodes[plan.node].has_other_moves = state.count[Server::halted] > 0 || !state.interrupted.empty();
    run.tell(run.plan->nodes[plan.node].on_leave);
    if (!plan.uses.empty())
        run.review(facility);
}

bool can_preempt(Run& run, Index facility, Index e) {
    const FacilityState& state = run.facilities[facility];
    if (!run.plan->facilities[facility].uses.empty())
        return choose_victims(run, facility, e).has_value();
    return state.duty > 0 && std::ranges::any_of(state.servers, [&](const Server& server) {
               return server.is_running() && run.entities[server.entity].priority < run.entities[e].priority;
           });
}

Index make_room(Run& run, Index facility, Index e) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    const bool needs_server = run.facilities[facility].spare() <= 0;
    if (!needs_server && has_units(run, plan.uses))
        return none;
    const auto victims = plan.preempt == FacilityPlan::Preempt::no ? std::nullopt : choose_victims(run, facility, e);
    if (!victims)
        run.fault(plan.node, fmt::format("entity {} was let in by its priority, which its generator's set then "
                                         "lowered. Give the priority to its type.",
                                         run.entities[e].id));
    for (const auto [loser, server] : *victims) {
        FacilityState& state = run.facilities[loser];
        ++state.totals.preempted;
        displace(run, loser, server);
        if (run.plan->facilities[loser].preempt == FacilityPlan::Preempt::restart)
            state.interrupted.back().work_left = state.interrupted.back().whole_work;
    }
    return needs_server ? victims->front().server : none;
}

void displace(Run& run, Index facility, Index s) {
    FacilityState& state = run.facilities[facility];
    const Server& server = state.servers[s];
    halt(run, facility, s);
    run.note(TraceEvent::Kind::interrupted, run.plan->facilities[facility].node, server.entity, s);
    state.interrupted.push_back({server.entity, server.whole_work, server.work_left});
    leave_facility(run, facility, server.entity);
    disturb(run, facility);
}

void pause_excess(Run& run) {
    for (const Index facility : run.plan->varying_facilities) {
        staff(run, facility);
        if (run.plan->facilities[facility].pauses && run.facilities[facility].running() > run.facilities[facility].duty)
            pause_above_duty(run, facility);
    }
    pause_above_units(run);
}

Index first_to_resume(Run& run, Index facility) {
    const FacilityState& state = run.facilities[facility];
    const auto claim = [&](Index e) {
        return std::tuple(-run.entities[e].priority, run.entities[e].since, run.entities[e].id);
    };
    Index best = none;
    const auto is_better = [&](Index e) { return best == none || claim(e) < claim(best); };
    if (state.count[Server::halted] > 0 && state.running() < state.duty &&
        has_units(run, run.plan->facilities[facility].uses))
        for (const Server& server : state.servers)
            if (server.counted == Server::halted && is_better(server.entity))
                best = server.entity;
    // If the strongest of those without a server is refused, so are the others.
    if (!state.interrupted.empty()) {
        const Index e =
            std::ranges::min(state.interrupted, {}, [&](const auto& work) { return claim(work.entity); }).entity;
        if (is_better(e) && facility_accepts(run, facility, e))
            best = e;
    }
    return best;
}

void resume(Run& run, Index facility, Index e) {
    ++run.moves;
    if (const Index server = run.entities[e].server; server != none) {
        go_on(run, facility, server);
    } else {
        std::vector<FacilityState::Interrupted>& interrupted = run.facilities[facility].interrupted;
        const auto found = std::ranges::find(interrupted, e, &FacilityState::Interrupted::entity);
        const FacilityState::Interrupted work = *found;
        interrupted.erase(found);
        seat(run, facility, work, make_room(run, facility, e));
    }
    disturb(run, facility);
}

void fail(Run& run, Index facility, Index s) {
    FacilityState& state = run.facilities[facility];
    Server& server = state.servers[s];
    const Index n = run.plan->facilities[facility].node;
    if (server.entity == none && s >= state.duty)
        return mend(run, facility, s);
    if (server.is_running()) {
        halt(run, facility, s);
        run.note(TraceEvent::Kind::interrupted, n, server.entity, s);
    }
    ++state.totals.failures;
    server.is_down = true;
    state.free.set(s, false);
    recount(run, facility, s);
    disturb(run, facility);
    run.note(TraceEvent::Kind::failed, n, none, s);
    run.broken.emplace_back(facility, s);
    run.repairs_may_start = true;
}

void start_repairs(Run& run) {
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

void on_repair_end(Run& run, Index facility, Index server) {
    use_units(run, run.plan->facilities[facility].crew, -1);
    run.note(TraceEvent::Kind::repaired, run.plan->facilities[facility].node, none, server);
    mend(run, facility, server);
}

void mend(Run& run, Index facility, Index s) {
    const FacilityPlan& plan = run.plan->facilities[facility];
    Server& server = run.facilities[facility].servers[s];
    server.is_down = false;
    run.facilities[facility].free.set(s, server.entity == none);
    recount(run, facility, s);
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
