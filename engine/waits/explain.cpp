#include "engine/waits/explain.hpp"

#include "engine/plan/route_graph.hpp"
#include "engine/state/reading.hpp"
#include "engine/waits/ways.hpp"

#include <fmt/format.h>

#include <ranges>
#include <unordered_map>

namespace takt::inline core {
namespace {

std::string route_ahead(const Plan& plan, Index first) {
    constexpr Index most_shown = 10;
    std::vector<std::string> shown;
    Index step = first;
    for (; plan.steps[step].node != none; ++step) {
        if (step - first >= most_shown)
            continue;
        std::vector<std::string_view> stops;
        for_each_stop(plan, step, [&](Index node) { stops.push_back(plan.name_of(node)); });
        shown.push_back(fmt::format("{}{}", plan.steps[step].has_when ? "perhaps " : "", fmt::join(stops, " or ")));
    }
    if (step - first > most_shown)
        shown.push_back(fmt::format("{} more", step - first - most_shown));
    return fmt::to_string(fmt::join(shown, " → "));
}

std::vector<std::pair<std::string, std::string>> facts_of(const Run& run, const Entity& entity) {
    const Plan& plan = *run.plan;
    std::vector<std::pair<std::string, std::string>> facts{{"priority", fmt::format("{:g}", entity.priority + 0.0)}};
    if (const std::int64_t family = run.population.family_of(run.entities, entity); family != entity.id)
        facts.emplace_back("family", fmt::to_string(family));
    for (Index slot = 0; slot < plan.slots.attributes; ++slot)
        if (const double value = run.entities.slot(entity, slot); !is_unset(value))
            facts.emplace_back(plan.outline.attribute_names[slot],
                               is_text(value) ? plan.outline.type_names[text_of(value)] : fmt::format("{:.6g}", value));
    for (const auto [resource, count] : run.holdings.of(entity))
        if (!plan.resources[resource].is_numbered)
            facts.emplace_back("holds", fmt::format("{} {}", count, plan.resource_name(resource)));
    for (const Taker::Use use : {Taker::seized, Taker::work})
        for (const Grant& grant : run.staff.held_by(entity.index, use))
            if (plan.resources[grant.resource].is_numbered)
                facts.emplace_back(use == Taker::seized ? "holds" : "is with",
                                   plan.unit_name(grant.resource, grant.unit));
    for (const Index record : entity.is_batch() ? std::vector<Index>() : plan.timed_records)
        if (const Index trip = trip_of(run.entities, entity, plan.records[record]); trip != none)
            facts.emplace_back(plan.outline.model.records[record].name,
                               fmt::format("{:.4g} {} so far", to_units(run.now - run.records[record].began(trip)),
                                           symbol(plan.outline.model.unit)));
    if (const Index step = plan.slots.present_step == none ? none : present_step(run, entity); step != none)
        facts.emplace_back("step", fmt::to_string(plan.steps[step].number));
    if (plan.steps[entity.step].node != none)
        facts.emplace_back("route ahead", route_ahead(plan, entity.step));
    return facts;
}

std::string lack_of_very_unit(const Run& run, const Need& need) {
    const Unit& unit = run.staff[need.resource].units[need.unit];
    return fmt::format("it needs {} again, who is {}", run.plan->unit_name(need.resource, need.unit),
                       unit.state == Unit::resting       ? "on a break"
                       : unit.taker.use == Taker::repair ? "at a repair of " + run.plan->name_of(unit.taker.node)
                                                         : "with " + run.entity_text(run.entities[unit.taker.holder]));
}

/// `purpose` says what they are needed for.
std::string lack_of_units(const Run& run, const Need& need, const std::string& purpose) {
    if (need.unit != none)
        return lack_of_very_unit(run, need);
    constexpr std::size_t most_named = 4;
    std::string name = run.plan->resource_name(need.resource);
    if (const std::vector<Index>& members = run.plan->resources[need.resource].members;
        !members.empty() && members.size() <= most_named)
        name += fmt::format(" ({})", fmt::join(members | std::views::transform([&](Index member) {
                                                   return run.plan->resource_name(member);
                                               }),
                                               " or "));
    const Resource::Counts counts = run.resources[need.resource].counts();
    const std::string lack = counts.on_duty == 0 ? fmt::format("no {} is on duty", name)
                             : need.count == 1   ? fmt::format("no {} is free", name)
                                                 : fmt::format("fewer than {} of {} are free", need.count, name);
    return lack + purpose + (counts.resting > 0 ? fmt::format(", with {} on a break", counts.resting) : "");
}

/// Of the first need that is not met. Empty if there is nothing to add to what is said elsewhere.
std::string reason_against(const Run& run, const WayOn& way) {
    const Plan& plan = *run.plan;
    const auto need = std::ranges::find(way.needs, false, &Need::is_met);
    if (need == way.needs.end())
        return way.to == none ? "" : "it is not its turn for " + plan.name_of(way.to);
    switch (need->kind) {
    case Need::place: return run.nodes[need->node].why_full(run);
    case Need::units:
        return lack_of_units(run, *need,
                             way.to != none && plan[way.to].has_servers ? " for " + plan.name_of(way.to) : "");
    case Need::gate:
        return need->truth ? fmt::format("the way to {} opens only when {}", plan.name_of(need->link->to),
                                         need->link->when.origin->text)
                           : "";
    case Need::stock: return need->port == Need::of_taking ? run.nodes[need->node].why_full(run) : "";
    case Need::arrivals: break;
    }
    return "";
}

/// Empty if the entity has no timer.
std::string time_of_timer(const Run& run, const Entity& entity) {
    const Tick time = run.timers.time_of(entity);
    return time == never ? "" : fmt::format(" {:.6g} {}", to_units(time), symbol(run.plan->outline.model.unit));
}

std::string status_of(Run& run, const Entity& entity) {
    Node& node = run.nodes[entity.node];
    std::vector<std::string> reasons;
    for (const WayOn& way : ways_on(run, entity))
        if (std::string reason = reason_against(run, way); !reason.empty())
            reasons.push_back(std::move(reason));
    const std::string why = fmt::to_string(fmt::join(reasons, "; "));
    const std::string time = time_of_timer(run, entity);
    if (entity.is_ready()) {
        reorder_for_showing(run, node);
        return node.why_not_gone(run, entity, why.empty() ? "it is about to leave" : why) + time + '.';
    }
    const Wait wait = wait_of(run, entity);
    return fmt::format("{}{}{}{}{}.", wait.doing + node.details_of_wait(run, entity), why.empty() ? "" : ": ", why,
                       time.empty() ? "" : wait.before_timer, time);
}

/// The outermost carrier of the entity, or the entity itself.
const Entity& outermost(const Run& run, const Entity& entity) {
    std::unordered_map<Index, Index> carriers;
    for (const Entity& carrier : run.entities.places())
        if (carrier.node != none && carrier.is_batch())
            for (const Index member : run.batches.of(carrier).members)
                carriers[member] = carrier.index;
    Index e = entity.index;
    while (carriers.contains(e))
        e = carriers[e];
    return run.entities[e];
}

} // namespace

void reorder_for_showing(Run& run, Node& node) {
    if (!node.plan->reorders)
        return;
    try {
        node.reorder(run);
    } catch (const RunFault&) {
        node.ready.sort_again(run.entities); // it is a fault only if the run itself comes to it
    }
}

std::optional<EntityView> explain(Run& run, std::int64_t id) {
    const std::span<const Entity> all = run.entities.places();
    const auto found =
        std::ranges::find_if(all, [&](const Entity& entity) { return entity.id == id && entity.node != none; });
    if (found == all.end())
        return std::nullopt;
    const Entity& carrier = outermost(run, *found);
    // A batch bears the id of its first member.
    const Entity& shown = carrier.id == id ? carrier : *found;
    EntityView view{token_of(run, shown), static_cast<int>((*run.plan)[carrier.node].block), found->born,
                    facts_of(run, shown)};
    try {
        view.status = status_of(run, carrier);
    } catch (const RunFault& fault) {
        view.status = fault.what();
    }
    return view;
}

} // namespace takt::inline core
