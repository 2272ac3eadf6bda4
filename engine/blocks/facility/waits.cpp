// What a facility says of itself: what its entities wait for, and what its servers are doing.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// In the order of the kind's `readings`.
enum FacilityReading : Index { busy_servers, free_servers, stopped_servers };

constexpr std::array phase_names{"Setup", "Loading", "Work", "Unloading", "Work"};

ServerView view_of(const Run& run, const Server& server, bool is_on_duty) {
    using enum ServerView::State;
    constexpr std::array by_state{working, blocked, setup, loading, down, planned, halted, halted, idle};
    ServerView view{.state = server.counted == Server::idle && !is_on_duty ? off_duty : by_state[server.counted]};
    if (view.state == loading && server.phase == Phase::unload)
        view.state = unloading;
    if (server.entity != none)
        view.token = token_of(run, run.entities[server.entity]);
    if (server.is_running() && server.state != Server::awaiting) {
        const Work& in_hand = server.phases[server.phase];
        view.ends = std::min(server.began + in_hand.left, never);
        view.began = server.began + in_hand.left - in_hand.whole;
    }
    return view;
}

} // namespace

Needs Facility::needs_to_enter(const Run& run, const Entity& entity, Index) const {
    // Where a variable sets the number, more may yet come on duty, but not once the run is over.
    const std::int64_t most = own_plan().most == unlimited && run.is_over ? servers.size() : own_plan().most;
    const bool leaves_one = entity.node == index && entity.server != none;
    Needs needs{{.kind = Need::place,
                 .is_met = spare_for(entity) > 0,
                 .node = index,
                 .count = std::max<std::int64_t>(most, 1) + (leaves_one ? 1 : 0)}};
    // Looking ahead changes nothing. Of an entity that is only imagined, the first phase is not known.
    if (entity.index != none || !own_plan().has_phases)
        add_needs(run, units_to_begin(const_cast<Run&>(run), entity), &entity, index, needs);
    return needs;
}

const Entity& Facility::first_of_load(const Run& run, const Entity& entity) const {
    if (entity.server != none)
        return run.entities[servers[entity.server].entity];
    for (const auto& [first, job] : displaced_jobs_)
        if (takes_loads_ && std::ranges::contains(job.riders, entity.index))
            return run.entities[first];
    return run.entities[entity.index];
}

Wait Facility::waits_for(const Run& run, const Entity& entity) const {
    if (entity.server == none)
        return {"Its work was interrupted, and cannot go on",
                needs_to_enter(run, takes_loads_ ? first_of_load(run, entity) : entity, 0)};
    const Server& server = servers[entity.server];
    const Index number = server.number + 1;
    if (server.state == Server::awaiting)
        return {.doing = fmt::format("{} on server {} waits for a resource that is on its way",
                                     phase_names[server.phase], number),
                .before_timer = ", and is there at"};
    if (server.is_running())
        return {fmt::format("{} on server {}", phase_names[server.phase], number)};
    Wait wait;
    if (server.is_stopped()) {
        const StopPlan& stop = own_plan().stops[server.stop];
        const std::string cause = stop.name.empty() ? "" : fmt::format(" ({})", stop.name);
        const bool is_waiting = awaits_repair(run, server);
        wait.doing = fmt::format("Server {} is {}{}{}", number, is_waiting ? "down" : "being repaired", cause,
                                 is_waiting ? ", and its repair waits" : "");
        if (is_waiting)
            add_needs(run, stop.claims, nullptr, index, wait.needs);
        return wait;
    }
    const Claims& missing = own_plan().handover(server.waits_after, server.phase).missing;
    wait.doing = own_plan().has_phases ? fmt::format("{} on server {} cannot go on", phase_names[server.phase], number)
                                       : "Its work was stopped by a failure, and cannot go on";
    add_needs(run, missing, &run.entities[server.entity], index, wait.needs);
    wait.doing += std::ranges::all_of(wait.needs, &Need::is_met) ? ": too few servers are on duty" : "";
    return wait;
}

void Facility::for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const {
    const auto visit_load = [&](const Entity& first) {
        visit(first);
        if (takes_loads_)
            for (const Index rider :
                 first.server == none ? displaced_jobs_.at(first.index).riders : riders_[first.server])
                visit(run.entities[rider]);
    };
    displaced_.for_each(run.entities, visit_load);
    halted_.for_each(run.entities, visit_load);
    for (std::size_t n = 0; servers.stopped() > 0 && n < run.breakdowns.size(); ++n)
        if (const auto [node, server] = run.breakdowns[n]; node == index && servers[server].state == Server::halted)
            visit_load(run.entities[servers[server].entity]);
}

/// The first of a load takes the server, unless a stop that awaits its repair does.
Occupants Facility::occupants_for(const Run& run, const Entity& entity) const {
    Occupant occupant{entity.index, entity.is_ready() ? entity.since : first_of_load(run, entity).since, 0, 0};
    if (entity.server != none) {
        if (const Server& server = servers[entity.server];
            server.entity == entity.index && !awaits_repair(run, server)) {
            occupant.places = 1;
            // A breakdown would give them back, and one that goes by the calendar is sure to come.
            if (std::ranges::none_of(own_plan().stops, [](const StopPlan& stop) {
                    return stop.clock == StopPlan::Clock::calendar && !stop.is_planned;
                }))
                occupant.units = own_plan().handover(server.waits_after, server.phase).kept;
        }
    }
    return {occupant};
}

std::vector<Stoppage> Facility::stoppages(const Run& run) const {
    std::vector<Stoppage> all;
    for (std::size_t n = 0; servers.stopped() > 0 && n < run.breakdowns.size(); ++n)
        if (const auto [node, server] = run.breakdowns[n]; node == index)
            add_needs(run, own_plan().stops[servers[server].stop].claims, nullptr, index,
                      all.emplace_back(Occupant{none, servers[server].began}).needs);
    return all;
}

std::string Facility::why_full(const Run& run) const {
    const std::string& name = run.plan->name_of(index);
    if (servers.duty() == 0)
        return "nobody is on duty at " + name;
    if (servers.unavailable() >= servers.duty())
        return name + (servers.count(Server::down) > 0 ? " is down" : " is in a planned stop");
    std::string text = name + " is full";
    for (const auto& [state, word] : {std::pair(Server::down, "down"),
                                      {Server::planned, "in a planned stop"},
                                      {Server::blocked, "blocked"},
                                      {Server::setup, "in setup"}})
        if (servers.count(state) > 0)
            text += fmt::format(", with {} {}", servers.count(state), word);
    return text;
}

std::string Facility::why_not_gone(Run&, const Entity&, const std::string& reasons) {
    return "Its work is done, but it keeps the server: " + reasons;
}

std::string_view Facility::timer_text(const Run& run, const Timer& timer) const {
    if (!timer.is_of_entity()) {
        const auto event = std::bit_cast<StopEvent>(timer.stamp);
        if (own_plan().stops[event.stop].is_planned)
            return event.is_end ? "planned stop ends" : "planned stop falls due";
        return event.is_end ? "repair ends" : "server fails";
    }
    const Server& server = servers[run.entities[timer.subject()].server];
    if (server.state == Server::awaiting)
        return "its units are there";
    if (server.phase == Phase::work && server.to_failure < server.phases[Phase::work].left)
        return std::ranges::any_of(own_plan().stops, &StopPlan::is_planned) ? "a stop falls due" : "server fails";
    return std::array{"setup ends", "loading ends", "work ends", "unloading ends"}[server.phase];
}

void Facility::show(const Run& run, BlockView& view, std::size_t most_servers) const {
    view.waiting += displaced_.size();
    view.on_duty = servers.duty();
    view.occupied = servers.occupied();
    for (Index s = 0; s < std::min<std::size_t>(servers.size(), most_servers); ++s) {
        ServerView& shown = view.servers.emplace_back(view_of(run, servers[s], s < servers.duty()));
        if (takes_loads_ && !riders_[s].empty())
            shown.token.members = static_cast<int>(riders_[s].size() + 1);
    }
    // Before the run has begun there are no servers yet.
    view.servers.resize(std::max(view.servers.size(), std::min<std::size_t>(servers.duty(), most_servers)));
}

double Facility::read(Index member) const {
    if (member == stopped_servers)
        return as_figure(servers.stopped());
    return as_figure(member == busy_servers ? servers.occupied() : std::max<std::int64_t>(servers.spare(), 0));
}

Range Facility::range_of(Index member, bool may_enter, bool may_leave) const {
    if (!own_plan().servers.is_constant() || plan->resumes_work)
        return {.low = 0};
    if (member == stopped_servers)
        return {0, 0};
    const bool may_rise = member == busy_servers ? may_enter : may_leave;
    const bool may_fall = member == busy_servers ? may_leave : may_enter;
    return {may_fall ? 0 : read(member), may_rise ? as_figure(servers.duty()) : read(member)};
}

} // namespace takt::inline core
