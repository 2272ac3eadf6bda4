#include "engine/figures/reporter.hpp"

#include "engine/moves/routing.hpp"
#include "engine/plan/graph.hpp"
#include "engine/state/reading.hpp"

namespace takt::inline core {

/// Reading a target that draws would change the run, so such a one counts as met so far.
Tick Reporter::target_so_far(const Formula& target, const Entity& entity) const {
    const Usage& usage = target.usage();
    if (!target || usage.draws || usage.reads(Source::work_left))
        return never;
    try {
        return read_duration(const_cast<Run&>(run), target, entity); // which it then leaves as it is
    } catch (const RunFault&) {
        return never; // it reads what the entity is given further on
    }
}

namespace {

/// Those who wait for a node that has no waiting room. Looking at their ways changes nothing.
std::vector<const Entity*> waiting_outside(const Run& run, const Node& node) {
    std::vector<const Entity*> found;
    for (const Index n : node.plan->refused_nodes)
        run.nodes[n].ready.for_each(run.entities, [&](const Entity& entity) {
            if (!entity.is_draft() && has_open_way(const_cast<Run&>(run), run.nodes[n], entity, node))
                found.push_back(&entity);
        });
    return found;
}

} // namespace

double Reporter::combined(const Together& together, Index type, double (Reporter::*of_part)(const Cell&)) {
    using enum Together::Rule;
    double total = no_figure, weights = 0;
    for (auto [cell, weight] : together.parts) {
        cell.type = weight.type = type;
        const double part = (this->*of_part)(cell);
        const double counts_for = weight.figure ? value(weight) : 1;
        if (std::isnan(part))
            continue;
        weights += counts_for;
        total = together.rule == greatest ? std::fmax(total, part)
                : together.rule == least  ? std::fmin(total, part)
                                          : (std::isnan(total) ? 0 : total) + counts_for * part;
    }
    return together.rule == mean ? total / weights : total;
}

double Reporter::value(const Cell& cell) {
    if (cell.together != none && run.plan->together[cell.together].rule != Together::Rule::pooled)
        return combined(run.plan->together[cell.together], cell.type, &Reporter::value);
    cell_ = cell;
    counts_unfinished_ = false;
    const double ended = cell.figure->value(*this);
    const Statistic& statistic = cell.figure->statistic;
    if (unfinished_ == Unfinished::left_out || !cell.figure->of_durations || run.population.alive() == 0)
        return ended;
    counts_unfinished_ = true;
    const double all = cell.figure->value(*this);
    return statistic.better < 0 ? std::fmax(ended, all) : std::fmin(ended, all);
}

double Reporter::level(const Cell& cell) {
    if (cell.together != none && cell.figure->level)
        return combined(run.plan->together[cell.together], cell.type, &Reporter::level);
    cell_ = cell;
    return cell.figure && cell.figure->level ? cell.figure->level(*this) : no_figure;
}

SignedTally Reporter::durations(const Cell& cell) {
    cell_ = cell;
    counts_unfinished_ = unfinished_ == Unfinished::counted;
    Observations spare;
    if (!cell.figure || !cell.figure->of_durations)
        return {};
    if (cell.figure->of_record)
        return recorded().sample.values();
    return {.from_zero = observed(spare).durations};
}

double Reporter::share_within_target() {
    return node().target() && *node().target() ? ratio(summary().within_target, spread().count) : no_figure;
}

const Reporter::Summary& Reporter::summary() {
    const std::size_t members = cell_.together == none ? 1 : run.plan->together[cell_.together].parts.size();
    Summary& summary = summaries_[counts_unfinished_ ? 1 : 0];
    if (summary.subject != cell_.subject || summary.type != cell_.type || summary.members != members) {
        Observations spare;
        const Observations& seen = observed(spare);
        summary = {cell_.subject, cell_.type, members, seen.durations.spread(), seen.within_target};
    }
    return summary;
}

const Observations& Reporter::observed(Observations& spare) {
    const Observations* all = &spare;
    const auto add = [&](const ObservationsByType& place) {
        for (const Observations& seen : place.of(cell_.type)) {
            if (seen.durations.count() == 0)
                continue;
            if (all->durations.count() == 0) {
                all = &seen;
                continue;
            }
            if (all != &spare)
                spare = *std::exchange(all, &spare);
            spare.add(seen);
        }
    };
    if (cell_.subject != none) {
        for_each_subject([&] { add(*node().observations()); });
    } else {
        for (const Index exit : run.plan->exits)
            add(*run.nodes[exit].observations());
        add(run.route_ends);
    }
    if (!counts_unfinished_)
        return *all;
    if (all != &spare)
        spare = *all;
    for_each_subject([&] { add_unfinished(spare); });
    return spare;
}

void Reporter::add_unfinished(Observations& seen) {
    const bool of_flow = cell_.subject == none || node().plan->is_exit;
    if (std::exchange(unfinished_of_, cell_.subject) != cell_.subject) {
        unfinished_entities_.clear();
        if (of_flow)
            unfinished_entities_ = on_their_way_to(cell_.subject);
        else if (!node().plan->takes.empty()) // whoever is ready has ended its wait
            node().for_each_held(run, [&](const Entity& entity) { unfinished_entities_.push_back(&entity); });
        else if (node().plan->starts_work && !node().plan->is_waiting_room)
            unfinished_entities_ = waiting_outside(run, node());
        else
            node().ready.for_each(run.entities, [&](const Entity& entity) { unfinished_entities_.push_back(&entity); });
    }
    // One that has changed lines has waited for longer than it has had its place.
    const auto is_in_queue = [this](const Entity& entity) { return (*run.plan)[entity.node].kind == BlockKind::queue; };
    const Formula* target = cell_.subject == none ? nullptr : node().target();
    for (const Entity* entity : unfinished_entities_)
        if (cell_.type == 0 || entity->type == cell_.type)
            seen.add(run.now - (of_flow                ? entity->born
                                : is_in_queue(*entity) ? entity->entered
                                                       : entity->since),
                     target ? target_so_far(*target, *entity) : never);
}

/// The originals that could get there from where they are; with `none`, all.
std::vector<const Entity*> Reporter::on_their_way_to(Index exit) {
    const Plan& plan = *run.plan;
    const bool any_could = exit == none || (plan.exits.size() == 1 && plan.steps.size() == 1);
    std::vector<bool> leads_there(plan.size(), any_could);
    if (!any_could) {
        // Those who wait are not taken to be about to give up.
        const auto upstream = [&](Index n, auto visit) { std::ranges::for_each(plan[n].feeders, visit); };
        for (const Index n : reachable({exit}, upstream))
            leads_there[n] = true;
    }
    std::vector<const Entity*> found;
    for (const Entity& entity : run.entities.places())
        if (entity.node != none && leads_there[entity.node] && !entity.is_batch() && !entity.is_draft() &&
            run.population.family_of(run.entities, entity) == entity.id)
            found.push_back(&entity);
    return found;
}

} // namespace takt::inline core
