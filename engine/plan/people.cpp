#include "engine/plan/people.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/people.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

#include <ranges>

namespace takt::inline core {
namespace {

StopPlan compile_break(Compiler& compiler, const std::string& resource, const Entry& entry) {
    const Table& fields = entry.value.table;
    const auto place = [&](std::string_view key) {
        return Place{Place::Part::resource, resource, "failures", fmt::format("{}, {}", entry.name, key)};
    };
    StopPlan stop{.name = fields["name"].text,
                  .repair = compiler.formula(fields["repair"].text, place("repair"), duration_rules(Reach::run))};
    const std::vector<std::string_view> clocks{"busy", "calendar", "count"};
    if (const std::string& clock = fields["clock"].text; std::ranges::contains(clocks, clock))
        stop.clock = static_cast<StopPlan::Clock>(std::ranges::find(clocks, clock) - clocks.begin());
    else if (!clock.empty())
        compiler.error(place("clock"), fmt::format(R"("{}" is none of {}.{})", clock, fmt::join(clocks, ", "),
                                                   did_you_mean(clock, clocks)));
    const Rules rules = stop.clock == StopPlan::Clock::count ? count_rules(Reach::run, 1) : duration_rules(Reach::run);
    stop.between = compiler.formula(fields["between"].text, place("between"), rules);
    stop.first = compiler.formula(fields["first"].text, place("first"), rules);
    if (fields.contains("at")) {
        if (stop.between || stop.first || stop.clock == StopPlan::Clock::count)
            compiler.error(place("at"), "a break at set times of the week goes by the calendar, and has no other time");
        set_times_of_week(compiler, stop, fields["at"].text, place("at"));
    } else if (!fields.contains("between")) {
        compiler.error(place("between"), "a break needs set times, or a time between one and the next");
    }
    if (!fields.contains("repair"))
        compiler.error(place("repair"), "a break needs the time that it lasts");
    if (stop.between.is_constant() && stop.between.ticks == 0)
        compiler.error(place("between"), "it must be above 0");
    return stop;
}

void compile_team(Compiler& compiler, const Team& team) {
    std::vector<ResourcePlan>& resources = compiler.plan.resources;
    const Place place{Place::Part::team, team.name, "members"};
    const auto index = static_cast<Index>(resources.size());
    ResourcePlan own{.most = 0};
    if (team.members.empty())
        compiler.error(place, "it needs at least one member");
    for (const std::string& name : team.members) {
        const Index member = compiler.index_of(name, Symbols::Sort::resource, place);
        if (member == none)
            continue;
        if (member >= compiler.model.resources.size()) {
            compiler.error(place, fmt::format(R"("{}" is a team. List its members in its place.)", name));
        } else if (compiler.plan.supplies(member, index)) {
            compiler.error(place, fmt::format(R"("{}" is listed twice)", name));
        } else {
            resources[member].teams.push_back({index, static_cast<Index>(own.members.size())});
            resources[member].is_numbered = true;
            own.members.push_back(member);
            own.most = std::min(own.most + resources[member].most, unlimited);
        }
    }
    // So that its claims are no further errors.
    if (own.members.size() < std::max<std::size_t>(team.members.size(), 1))
        own.most = unlimited;
    resources.push_back(std::move(own));
}

/// The number of units is read before the entity enters, and so before anything that is set as it does.
void check_counts_against_sets(Compiler& compiler, NodePlan& node) {
    for (const Claims* claims : node.all_claims()) {
        for (const Claim& claim : *claims | std::views::filter(&Claim::varies)) {
            const Origin& origin = *compiler.plan.claim_counts[claim.formula].origin;
            const auto is_read = [&](const Assignment& set) {
                return std::ranges::contains(origin.usage.readings, set.target);
            };
            if (std::ranges::any_of(node.sets, is_read) || std::ranges::any_of(node.step_sets, is_read))
                return compiler.error(origin.place, "it reads what is set as the entity enters, but the units must be "
                                                    "known before that. Set it in an earlier block.");
        }
    }
}

/// Whoever claims a member has to do with those who claim its teams, and the other way round.
void share_within_teams(Plan& plan, std::vector<Index> ResourcePlan::* nodes) {
    for (ResourcePlan& resource : plan.resources) {
        for (const auto [team, position] : resource.teams)
            (resource.*nodes).append_range(plan.resources[team].*nodes);
        sort_and_unique(resource.*nodes);
    }
    for (ResourcePlan& team : plan.resources) {
        for (const Index member : team.members)
            (team.*nodes).append_range(plan.resources[member].*nodes);
        sort_and_unique(team.*nodes);
    }
}

void listen_for_loans(Plan& plan) {
    std::vector<Index> seizes;
    std::vector<Index> lenders;
    for (const auto& node : plan.nodes) {
        if (!node->claims.empty())
            seizes.push_back(node->index);
        if (!node->claims.empty() && node->preempts)
            lenders.push_back(node->index);
    }
    // One seize gives an entity back all that it has lost, to whichever.
    for (ResourcePlan& resource : plan.resources)
        for (const Index lender : resource.can_be_taken ? std::span(lenders) : std::span<Index>())
            resource.listeners.add(&Listeners::nodes, lender);
    // An entity that moves may come to where it can stand still, or be given a lower priority.
    for (const Index n : reachable(seizes, [&](Index node, auto visit) { for_each_target(plan[node], visit); }))
        for (const Index lender : plan[n].can_stand_still ? std::span(lenders) : std::span<Index>())
            for (const Index refused : plan[lender].refused_nodes)
                plan[n].on_enter.add(&Listeners::nodes, refused);
}

} // namespace

void compile_breaks_and_teams(Compiler& compiler) {
    for (const auto& [n, entry] : std::views::enumerate(compiler.model.resources.entries)) {
        ResourcePlan& resource = compiler.plan.resources[n];
        const Table& breaks = compiler.model.resource_fields[entry.name].table["failures"].table;
        if (std::ssize(breaks) > limits::stops)
            compiler.error({Place::Part::resource, entry.name, "failures"},
                           fmt::format("a resource can have at most {} kinds of break", limits::stops));
        for (const Entry& one : breaks)
            resource.breaks.push_back(compile_break(compiler, entry.name, one));
        resource.is_numbered |= !breaks.empty();
        resource.fewest = compiler.lowest(resource.units);
    }
    for (const Team& team : compiler.model.teams)
        compile_team(compiler, team);
}

std::optional<Claim> compile_claim(Fields& fields, std::string_view key, const Entry& entry) {
    Compiler& compiler = fields.compiler;
    Plan& plan = compiler.plan;
    const Place place = fields.place(key, entry.name);
    const Index resource = compiler.index_of(entry.name, Symbols::Sort::resource, place);
    const Formula units = fields.formula(key, entry.name, entry.value.text.empty() ? "1" : entry.value.text);
    if (resource == none || !units || (units.is_constant() && units.value == 0))
        return std::nullopt;
    Claim claim{{resource, units.is_constant() ? to_count(units.value) : 1}};
    if (!units.is_constant()) {
        if (units.usage().changes())
            compiler.error(place, "it may read the entity, but nothing that changes while that waits");
        claim.formula = static_cast<Index>(plan.claim_counts.size());
        plan.claim_counts.push_back(units);
    }
    claim.is_for_same = is_for_same(entry.value);
    if (claim.is_for_same) {
        if (plan.resources[resource].remembered == 0)
            plan.remembered_resources.push_back(resource);
        const std::int64_t most = claim.varies() ? limits::same_units : std::min(claim.count, limits::same_units);
        plan.resources[resource].remembered = std::max(plan.resources[resource].remembered, static_cast<Index>(most));
        for (const Index supplier : plan.suppliers(resource))
            plan.resources[supplier].is_numbered = true;
        if (claim.count > limits::same_units)
            compiler.error(place, fmt::format("at most {} units can be the same as before", limits::same_units));
    }
    if (const std::int64_t most = plan.resources[resource].most; claim.count > most && !claim.varies())
        compiler.error(place, fmt::format(R"(it asks for {} of "{}", which never has more than {})", units.value,
                                          entry.name, most));
    return claim;
}

std::int64_t count_with_others(const Plan& plan, const Claim& claim, const Claims& all) {
    const auto supplies_it = [&](Index resource) { return plan.supplies(resource, claim.resource); };
    std::int64_t count = 0;
    for (const Claim& other : all)
        if (&other == &claim || std::ranges::all_of(plan.suppliers(other.resource), supplies_it))
            count = std::min(count + other.count, unlimited);
    return count;
}

void check_together(Compiler& compiler, Claims& claims, const Place& place) {
    const Plan& plan = compiler.plan;
    bool is_intricate = false;
    for (const Claim& claim : claims) {
        is_intricate |= claim.is_for_same || claim.varies();
        if (!plan.resources[claim.resource].is_team())
            continue;
        const auto supplies_it = [&](Index resource) { return plan.supplies(resource, claim.resource); };
        for (const Claim& other : claims)
            is_intricate |= &other != &claim && std::ranges::any_of(plan.suppliers(other.resource), supplies_it);
        const std::int64_t count = count_with_others(plan, claim, claims);
        if (const std::int64_t most = plan.resources[claim.resource].most;
            count > most && claim.count <= most && std::ranges::none_of(claims, &Claim::varies))
            compiler.error(place, fmt::format(R"(together they ask for {} of "{}", which never has more than {})",
                                              count, plan.resource_name(claim.resource), most));
    }
    for (Claim& claim : claims)
        claim.is_intricate = is_intricate;
}

void check_people(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    std::int64_t numbered = 0;
    for (Index n = 0; n < plan.resources.size() && numbered <= limits::servers; ++n) {
        const ResourcePlan& resource = plan.resources[n];
        if (!resource.is_numbered || (resource.most == unlimited && !resource.units.is_constant()))
            continue;
        numbered += resource.most;
        if (numbered > limits::servers)
            compiler.error(
                {Place::Part::resource, plan.resource_name(n)},
                fmt::format("its units are told apart, and a model can have at most {} such units", limits::servers));
    }
    for (const auto& node : plan.nodes)
        check_counts_against_sets(compiler, *node);
}

void wire_people(Plan& plan) {
    share_within_teams(plan, &ResourcePlan::claimants);
    share_within_teams(plan, &ResourcePlan::interruptible_users);
    if (plan.has_loans)
        listen_for_loans(plan);
}

} // namespace takt::inline core
