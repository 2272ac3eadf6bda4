// Says of one entity what it is, and what it is doing or waiting for.
#include "engine/blocks/blocks.hpp"
#include "engine/run/looking.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace takt::inline core {
namespace {

class Explainer {
public:
    Explainer(Run& run, Index e) : run_(run), plan_(*run.plan), e_(e) {}

    std::vector<std::pair<std::string, std::string>> facts() const {
        const Entity& entity = run_.entities[e_];
        std::vector<std::pair<std::string, std::string>> facts{
            {"priority", fmt::format("{:g}", entity.priority + 0.0)}};
        if (run_.family_of(e_) != entity.id)
            facts.emplace_back("family", fmt::to_string(run_.family_of(e_)));
        for (Index slot = 0; slot < plan_.attribute_names.size(); ++slot) {
            if (const double value = run_.slot(e_, slot); is_text(value))
                facts.emplace_back(plan_.attribute_names[slot], plan_.outline.type_names[text_of(value)]);
            else if (!std::isnan(value))
                facts.emplace_back(plan_.attribute_names[slot], fmt::format("{:.6g}", value));
        }
        for (const auto [resource, units] : run_.held_by(e_))
            facts.emplace_back("holds", fmt::format("{} {}", units, plan_.resource_name(resource)));
        std::vector<std::string_view> stops;
        for (const Step* step = &plan_.steps[entity.step]; step->node != none; ++step)
            stops.push_back(plan_.name_of(step->node));
        if (!stops.empty())
            facts.emplace_back("route ahead", fmt::to_string(fmt::join(stops, " → ")));
        return facts;
    }

    std::string status() const {
        const Entity& entity = run_.entities[e_];
        const NodePlan& node = plan_.nodes[entity.node];
        if (entity.lane != none)
            return fmt::format(
                "{} {}.{}",
                node.kind == BlockKind::facility ? "Its work is done, but it keeps the server:" : "It waits:",
                fmt::join(obstacles(entity.node, true), "; "), node.kind == BlockKind::queue ? place_in_line() : "");
        switch (node.kind) {
        case BlockKind::facility: return at_facility(node.part);
        case BlockKind::join: return "It waits for the other parts that it is to be joined with.";
        case BlockKind::batch:
            return fmt::format("Its batch has {} of the {} members that it needs to leave{}.", run_.size_of(e_),
                               plan_.batches[node.part].least, timer_text(", or goes at"));
        default: return fmt::format("It is delayed{}.", entity.timer == 0 ? " for good" : timer_text(" until"));
        }
    }

private:
    /// Empty if the entity has no timer.
    std::string timer_text(std::string_view lead) const {
        std::string text;
        run_.for_each_timer([&](const Timer& timer) {
            if (timer.kind() < Timer::schedule_changes && timer.subject() == e_ && !run_.is_cancelled(timer))
                text = fmt::format("{} {:.6g} {}", lead, to_units(timer.time), symbol(plan_.outline.model.unit));
        });
        return text;
    }

    std::string place_in_line() const {
        std::int64_t ahead = 0;
        run_.nodes[run_.entities[e_].node].ready.for_each(
            run_.entities, [&](Index other) { ahead += goes_before(run_.entities[other], run_.entities[e_]) ? 1 : 0; });
        return fmt::format(" {}{}.",
                           ahead == 0 ? "It is first in line"
                                      : fmt::format("{} {} ahead of it", ahead, ahead == 1 ? "is" : "are"),
                           timer_text(", and it gives up at"));
    }

    std::string at_facility(Index facility) const {
        const Index s = run_.entities[e_].server;
        if (s == none)
            return fmt::format("Its work was interrupted, and cannot go on: {}.", refusal_at(facility));
        const Server& server = run_.facilities[facility].servers[s];
        if (server.is_running())
            return fmt::format("{} on server {}{}.", server.state == Server::setup ? "Setup" : "Work", s + 1,
                               timer_text(" until"));
        if (!server.is_down)
            return fmt::format("Its work was stopped by a failure, and cannot go on: {}.",
                               lack_of(plan_.facilities[facility].uses).value_or("too few servers are on duty"));
        const bool unattended = std::ranges::count(run_.broken, std::pair(facility, s)) > 0;
        return unattended ? fmt::format("Server {} is down, and its repair waits: {}.", s + 1,
                                        lack_of(plan_.facilities[facility].crew).value_or(""))
                          : fmt::format("Server {} is being repaired.", s + 1);
    }

    std::optional<std::string> lack_of(const Claims& claims) const {
        for (const Claim& claim : claims)
            if (!has_units(run_, {claim}))
                return run_.resources[claim.resource].units == 0
                           ? fmt::format("no {} is on duty", plan_.resource_name(claim.resource))
                       : claim.units == 1 ? fmt::format("no {} is free", plan_.resource_name(claim.resource))
                                          : fmt::format("fewer than {} of {} are free", claim.units,
                                                        plan_.resource_name(claim.resource));
        return std::nullopt;
    }

    std::string refusal_at(Index facility) const {
        const FacilityState& state = run_.facilities[facility];
        const std::string& name = plan_.name_of(plan_.facilities[facility].node);
        if (state.duty == 0)
            return fmt::format("nobody is on duty at {}", name);
        if (state.spare() > 0)
            return fmt::format("{} for {}", lack_of(plan_.facilities[facility].uses).value_or("it is not its turn"),
                               name);
        if (state.count[Server::down] >= state.duty)
            return fmt::format("{} is down", name);
        std::string text = fmt::format("{} is full", name);
        for (const auto& [count, what] : {std::pair(state.count[Server::down], "down"),
                                          {state.count[Server::done], "blocked"},
                                          {state.count[Server::setup], "in setup"}})
            if (count > 0)
                text += fmt::format(", with {} {}", count, what);
        return text;
    }

    std::vector<std::string> obstacles(Index n, bool is_inside) const {
        std::vector<std::string> found;
        for_each_option(run_, n, e_, is_inside, [&](const Option& option) {
            const Index to = option.way.to;
            const LinkPlan* link = option.link;
            if (!option.applies) {
                if (link && link->gate)
                    found.push_back(fmt::format("the way to {} opens only when {}", plan_.name_of(to),
                                                plan_.origins[link->when.origin].text));
            } else if (to == none) {
                found.emplace_back("it is about to leave");
            } else if (plan_.passes_through(to)) {
                std::ranges::move(obstacles(to, false), std::back_inserter(found));
            } else if (const NodePlan& node = plan_.nodes[to]; node.kind == BlockKind::facility) {
                found.push_back(refusal_at(node.part));
            } else if (node.kind == BlockKind::seize) {
                found.push_back(lack_of(plan_.claims[node.part]).value_or("it is not its turn"));
            } else {
                found.push_back(fmt::format("{} is full", plan_.name_of(to)));
            }
            return false;
        });
        return found;
    }

    Run& run_;
    const Plan& plan_;
    Index e_;
};

/// The outermost carrier of the entity, or the entity itself.
Index outermost(const Run& run, Index e) {
    std::unordered_map<Index, Index> carriers;
    for (Index carrier = 0; carrier < run.entities.size() && !run.batches.empty(); ++carrier)
        if (const Entity& entity = run.entities[carrier]; entity.node != none && entity.batch != none)
            for (const Index member : run.batches[entity.batch].members)
                carriers[member] = carrier;
    while (carriers.contains(e))
        e = carriers[e];
    return e;
}

} // namespace

std::optional<EntityView> explain(Run& run, std::int64_t id) {
    const auto found = std::ranges::find_if(
        run.entities, [&](const Entity& entity) { return entity.id == id && entity.node != none; });
    if (found == run.entities.end())
        return std::nullopt;
    const auto e = static_cast<Index>(found - run.entities.begin());
    const Index carrier = outermost(run, e);
    // A batch bears the id of its first member.
    const Index shown = run.entities[carrier].id == id ? carrier : e;
    EntityView view{token_of(run, shown), static_cast<int>(run.plan->nodes[run.entities[carrier].node].block),
                    found->born, Explainer(run, shown).facts()};
    try {
        view.status = Explainer(run, carrier).status();
    } catch (const RunFault& fault) {
        view.status = fault.what();
    }
    return view;
}

} // namespace takt::inline core
