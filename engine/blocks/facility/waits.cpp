// What a facility says of itself: what its entities wait for, and what its servers are doing.
#include "engine/blocks/facility/facility.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// In the order of the kind's `readings`.
enum FacilityReading : Index { busy_servers, free_servers };

ServerView view_of(const Run& run, const Server& server, bool is_on_duty) {
    using enum ServerView::State;
    constexpr std::array by_state{working, blocked, setup, down, halted, idle};
    ServerView view{.state = server.counted == Server::idle && !is_on_duty ? off_duty : by_state[server.counted]};
    if (server.entity != none)
        view.token = token_of(run, run.entities[server.entity]);
    if (server.is_running()) {
        const Work& in_hand = server.state == Server::setup ? server.changeover : server.job;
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
    add_needs(run, plan->claims, index, needs);
    return needs;
}

Wait Facility::waits_for(const Run& run, const Entity& entity) const {
    if (entity.server == none)
        return {"Its work was interrupted, and cannot go on", needs_to_enter(run, entity, 0)};
    const Server& server = servers[entity.server];
    if (server.is_running())
        return {fmt::format("{} on server {}", server.state == Server::setup ? "Setup" : "Work", server.number + 1)};
    Wait wait;
    if (awaits_repair(run, server)) {
        wait.doing = fmt::format("Server {} is down, and its repair waits", server.number + 1);
        add_needs(run, own_plan().repair_claims, index, wait.needs);
    } else if (server.is_down) {
        wait.doing = fmt::format("Server {} is being repaired", server.number + 1);
    } else {
        wait.doing = "Its work was stopped by a failure, and cannot go on";
        wait.doing += has_units(run, plan->claims) ? ": too few servers are on duty" : "";
        add_needs(run, plan->claims, index, wait.needs);
    }
    return wait;
}

void Facility::for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const {
    displaced_.for_each(run.entities, visit);
    halted_.for_each(run.entities, visit);
    for (std::size_t n = 0; servers.count(Server::down) > 0 && n < run.breakdowns.size(); ++n)
        if (const auto [node, server] = run.breakdowns[n]; node == index && servers[server].state == Server::halted)
            visit(run.entities[servers[server].entity]);
}

/// The place of a server that awaits its repair is taken by that stoppage.
Occupants Facility::occupants_for(const Run& run, const Entity& entity) const {
    const bool takes_place = entity.server != none && !awaits_repair(run, servers[entity.server]);
    return {{entity.index, entity.since, 0, takes_place ? 1 : 0}};
}

std::vector<Stoppage> Facility::stoppages(const Run& run) const {
    std::vector<Stoppage> all;
    for (std::size_t n = 0; servers.count(Server::down) > 0 && n < run.breakdowns.size(); ++n)
        if (const auto [node, server] = run.breakdowns[n]; node == index)
            add_needs(run, own_plan().repair_claims, index,
                      all.emplace_back(Occupant{none, servers[server].began}).needs);
    return all;
}

std::string Facility::why_full(const Run& run) const {
    const std::string& name = run.plan->name_of(index);
    if (servers.duty() == 0)
        return "nobody is on duty at " + name;
    if (servers.count(Server::down) >= servers.duty())
        return name + " is down";
    std::string text = name + " is full";
    for (const auto& [state, word] :
         {std::pair(Server::down, "down"), {Server::blocked, "blocked"}, {Server::setup, "in setup"}})
        if (servers.count(state) > 0)
            text += fmt::format(", with {} {}", servers.count(state), word);
    return text;
}

std::string Facility::why_not_gone(Run&, const Entity&, const std::string& reasons) {
    return "Its work is done, but it keeps the server: " + reasons;
}

std::string_view Facility::timer_text(const Run& run, const Timer& timer) const {
    if (!timer.is_of_entity())
        return timer.stamp % 2 == fails ? "server fails" : "repair ends";
    const Server& server = servers[run.entities[timer.subject()].server];
    return server.state == Server::setup         ? "setup ends"
           : server.to_failure < server.job.left ? "server fails"
                                                 : "work ends";
}

void Facility::show(const Run& run, BlockView& view, std::size_t most_servers) const {
    view.waiting += displaced_.size();
    view.on_duty = servers.duty();
    view.occupied = servers.occupied();
    for (Index s = 0; s < std::min<std::size_t>(servers.size(), most_servers); ++s)
        view.servers.push_back(view_of(run, servers[s], s < servers.duty()));
    // Before the run has begun there are no servers yet.
    view.servers.resize(std::max(view.servers.size(), std::min<std::size_t>(servers.duty(), most_servers)));
}

double Facility::read(Index member) const {
    return as_figure(member == busy_servers ? servers.occupied() : std::max<std::int64_t>(servers.spare(), 0));
}

Range Facility::range_of(Index member, bool may_enter, bool may_leave) const {
    if (!own_plan().servers.is_constant() || plan->resumes_work)
        return {.low = 0};
    const bool may_rise = member == busy_servers ? may_enter : may_leave;
    const bool may_fall = member == busy_servers ? may_leave : may_enter;
    return {may_fall ? 0 : read(member), may_rise ? as_figure(servers.duty()) : read(member)};
}

} // namespace takt::inline core
