// Works out who must look again when something changes, so that a run examines only the nodes that an event touched.
#include "engine/plan/compiler.hpp"
#include "engine/plan/graph.hpp"

#include <numeric>
#include <set>

namespace takt::inline core {
namespace {

constexpr std::size_t most_tests = 32;

std::vector<Index> first_stops(const Plan& plan, const GeneratorPlan& generator) {
    std::vector<Index> stops;
    for (const auto& types : {generator.types, generator.file_types})
        for (const Index type : types)
            stops.push_back(plan.steps[plan.types[type].first_step].node);
    if (generator.file)
        for (Index order = 0; order + 1 < generator.file->route_starts.size(); ++order)
            stops.push_back(plan.steps[generator.first_step + generator.file->route_starts[order] + order].node);
    sort_and_unique(stops);
    std::erase(stops, none);
    return stops;
}

/// After a step of its route an entity follows links; the first node that has none sends it to the next step.
void find_route_targets(Plan& plan) {
    std::map<Index, std::set<Index>> next_stops;
    for (std::size_t n = 0; n + 1 < plan.steps.size(); ++n)
        if (plan.steps[n].node != none && plan.steps[n + 1].node != none)
            next_stops[plan.steps[n].node].insert(plan.steps[n + 1].node);
    for (const GeneratorPlan& generator : plan.generators)
        for (const Index stop : first_stops(plan, generator))
            next_stops[generator.node].insert(stop);
    // The members of a batch go on along their own routes, from wherever the batch has taken them.
    for (Index n = 0; n < plan.nodes.size(); ++n)
        if (plan.nodes[n].kind == BlockKind::unbatch)
            for (const Step& step : plan.steps)
                if (step.node != none)
                    next_stops[n].insert(step.node);
    for (const auto& [stop, next] : next_stops) {
        const auto linked = reachable({stop}, [&](Index node, auto visit) {
            for (const LinkPlan& link : plan.nodes[node].links)
                visit(link.to);
            if (const LinkPlan* timeout = timeout_of(plan, node))
                visit(timeout->to);
        });
        for (const Index node : linked)
            if (NodePlan& last = plan.nodes[node]; last.links.empty() && last.kind != BlockKind::sink)
                last.targets.insert(last.targets.end(), next.begin(), next.end());
    }
}

void find_neighbours(Plan& plan) {
    find_route_targets(plan);
    for (Index n = 0; n < plan.nodes.size(); ++n) {
        NodePlan& node = plan.nodes[n];
        for (const LinkPlan& link : node.links)
            node.targets.push_back(link.to);
        sort_and_unique(node.targets);
        for (const Index target : node.targets) {
            plan.nodes[target].feeders.push_back(n);
            if (node.kind == BlockKind::queue && !node.links.empty() && plan.nodes[target].kind == BlockKind::facility)
                node.served_by.push_back(target);
        }
    }
}

bool may_refuse(const Plan& plan, const NodePlan& node) {
    switch (node.kind) {
    case BlockKind::facility: return true;
    case BlockKind::seize: return !plan.claims[node.part].empty();
    case BlockKind::queue: return plan.queues[node.part].capacity < unlimited;
    case BlockKind::join: return plan.joins[node.part].capacity < unlimited;
    case BlockKind::batch: return plan.batches[node.part].capacity < unlimited;
    default: return false;
    }
}

/// Whether an entity can get to the node straight from `from`, or by way of a queue of capacity 0.
bool may_come_from(const Plan& plan, const NodePlan& node, Index from) {
    return std::ranges::any_of(node.feeders,
                               [&](Index feeder) { return feeder == from || plan.passes_through(feeder); });
}

Door door_of(const Plan& plan, Index n) {
    const NodePlan& node = plan.nodes[n];
    // An entity that comes back frees its own place first.
    const auto may_come_back = [&](Index from) { return may_come_from(plan, node, from); };
    if (!node.may_refuse)
        return Door::open;
    if (node.kind == BlockKind::queue && !plan.passes_through(n) && !may_come_back(plan.queues[node.part].machines))
        return Door::room;
    if (node.kind == BlockKind::facility && plan.facilities[node.part].preempt == FacilityPlan::Preempt::no &&
        !may_come_back(n))
        return Door::spare_server;
    return Door::other;
}

void mark_traits(Plan& plan) {
    const auto works = [&](Index n) {
        return plan.nodes[n].kind == BlockKind::facility || plan.nodes[n].kind == BlockKind::seize;
    };
    for (Index n = 0; n < plan.nodes.size(); ++n) {
        NodePlan& node = plan.nodes[n];
        node.is_queue = node.kind == BlockKind::queue || node.kind == BlockKind::batch;
        node.may_refuse = may_refuse(plan, node);
        node.door = door_of(plan, n);
        node.starts_work =
            works(n) || (plan.passes_through(n) && std::ranges::any_of(node.links, works, &LinkPlan::to));
        if (node.links.size() == 1 && !node.links[0].when) {
            node.only_way = node.links[0].to;
            node.only_port = node.links[0].port;
            node.routing = Routing::first;
        }
    }
    for (Index n = 0; n < plan.nodes.size(); ++n)
        plan.nodes[n].only_step = plan.step_of(n, plan.nodes[n].only_way, true);
}

/// Gathers the conditions on the entity alone. False if the entity is also read in some other way.
bool gather_tests(const Term& term, bool is_condition, std::vector<Term>& tests) {
    const Usage usage = usage_of(term);
    if (!usage.entity)
        return true;
    if (!usage.state && !usage.clock) {
        tests.push_back(term);
        return is_condition;
    }
    const bool is_logic = term.op == Op::logical_and || term.op == Op::logical_or || term.op == Op::logical_not;
    for (std::size_t n = 0; n < term.arguments.size(); ++n)
        if (!gather_tests(term.arguments[n], is_logic || (term.op == Op::choose && (n == 0 || is_condition)), tests))
            return false;
    return true;
}

/// The node, and the queues of capacity 0 that it sends to: their choices are part of its own.
std::vector<Index> choosers_for(const Plan& plan, Index node) {
    return reachable({node}, [&](Index from, auto visit) {
        for (const Index target : plan.nodes[from].targets)
            if (plan.passes_through(target))
                visit(target);
    });
}

void plan_lanes(Plan& plan, Index n, const std::vector<Index>& choosers) {
    NodePlan& node = plan.nodes[n];
    const bool best_priority_first =
        !node.is_queue || (node.kind == BlockKind::queue && plan.queues[node.part].order == Order::priority &&
                           !plan.queues[node.part].order_by);
    for (const Index chooser : choosers) {
        const NodePlan& other = plan.nodes[chooser];
        node.asks_each |= chooser != n && other.links.empty();
        for (const LinkPlan& link : other.links) {
            if (link.when) {
                node.asks_each |= !gather_tests(plan.origins[link.when.origin].term, true, node.tests);
                node.asks_each |= node.kind == BlockKind::batch && plan.usage(link.when).reads(Source::size);
            }
        }
        for (const Index target : other.targets)
            if (const NodePlan& to = plan.nodes[target]; to.kind == BlockKind::facility && !best_priority_first)
                node.lanes_by_priority |= plan.facilities[to.part].preempt != FacilityPlan::Preempt::no;
    }
    node.asks_each |= node.tests.size() > most_tests;
    if (node.asks_each)
        node.tests.clear();
    node.has_lanes = !node.asks_each && (!node.tests.empty() || node.lanes_by_priority || node.links.empty() ||
                                         node.kind == BlockKind::split || node.routing == Routing::random ||
                                         node.routing == Routing::cycle);
}

/// Calls `tell` with the listeners of all that the formula reads.
template <class Tell>
void for_each_source(Plan& plan, const Formula& formula, Tell tell) {
    for (const auto [source, index] : plan.usage(formula).readings) {
        switch (source) {
        case Source::now: tell(plan.clock_listeners); break;
        case Source::variable: tell(plan.variables[index].listeners); break;
        case Source::schedule: tell(plan.schedules[index].listeners); break;
        case Source::free_units:
            plan.resources[index].plenty = unlimited;
            tell(plan.resources[index].listeners);
            break;
        case Source::length:
        case Source::busy:
        case Source::free: {
            NodePlan& node = plan.nodes[source == Source::length ? index : plan.exits[index]];
            tell(node.on_enter);
            tell(node.on_leave);
            break;
        }
        default: break;
        }
    }
}

/// Has `listener` woken by all that can make `target` take an entity.
void listen_to_target(Plan& plan, Index listener, Index target, bool to_entries) {
    NodePlan& to = plan.nodes[target];
    // Work that has just begun can be interrupted.
    to_entries |= to.kind == BlockKind::facility && plan.facilities[to.part].preempt != FacilityPlan::Preempt::no;
    if (!plan.claims_of(target).empty())
        plan.nodes[listener].reviews.push_back(target);
    if (to.may_refuse || to_entries)
        to.on_leave.add_node(listener);
    if (to_entries)
        to.on_enter.add_node(listener);
}

void listen_for_moves(Plan& plan, Index n, const std::vector<Index>& choosers) {
    // With a choice, one way's closing can bring another entity, or an earlier step, to the fore.
    const bool has_choice = plan.nodes[n].only_way == none || choosers.size() > 1;
    for (const Index chooser : choosers) {
        const NodePlan& node = plan.nodes[chooser];
        for (const LinkPlan& link : node.links)
            for_each_source(plan, link.when, [&](Listeners& listeners) { listeners.add_node(n); });
        for (const Index target : node.targets)
            listen_to_target(plan, n, target,
                             has_choice && (plan.nodes[target].may_refuse || node.routing == Routing::shortest));
    }
}

void listen_for_levels(Plan& plan) {
    const auto follow = [&](const Formula& formula, LevelPlan level) {
        const auto number = static_cast<Index>(plan.levels.size());
        for_each_source(plan, formula, [&](Listeners& listeners) { listeners.add_level(number); });
        plan.levels.push_back(level);
    };
    for (Index n = 0; n < plan.resources.size(); ++n)
        follow(plan.resources[n].units, {LevelPlan::units, n});
    for (Index n = 0; n < plan.facilities.size(); ++n)
        if (!plan.facilities[n].servers.is_constant())
            follow(plan.facilities[n].servers, {LevelPlan::servers, n});
    for (Index n = 0; n < plan.generators.size(); ++n)
        if (plan.generators[n].rate)
            follow(plan.generators[n].rate, {LevelPlan::rate, n});
}

void listen_for_interruptions(Plan& plan) {
    for (Index n = 0; n < plan.facilities.size(); ++n) {
        const FacilityPlan& facility = plan.facilities[n];
        // Its interrupted work waits inside it, for itself.
        if (facility.between || facility.interrupts)
            listen_to_target(plan, facility.node, facility.node, false);
        if (facility.interrupts)
            for (const Claim& claim : facility.uses)
                plan.resources[claim.resource].interruptible_users.push_back(n);
    }
}

void find_claimants(Plan& plan) {
    for (Index n = 0; n < plan.nodes.size(); ++n) {
        for (const Claim& claim : plan.claims_of(n)) {
            std::vector<Index>& claimants = plan.resources[claim.resource].claimants;
            plan.nodes[n].claimant_places.emplace_back(claim.resource, claimants.size());
            claimants.push_back(n);
        }
    }
}

void find_stations(Plan& plan) {
    const auto is_read = [&](const Claim& claim) { return plan.resources[claim.resource].plenty == unlimited; };
    // Behind two queues of capacity 0, freeing a resource can allow a move of the first step.
    for (Index n = 0; n < plan.nodes.size(); ++n)
        if (plan.passes_through(n) &&
            std::ranges::any_of(plan.nodes[n].targets, [&](Index next) { return plan.passes_through(next); }))
            return;
    for (Index n = 0; n < plan.facilities.size() && plan.clock_listeners.nodes.empty(); ++n) {
        const FacilityPlan& facility = plan.facilities[n];
        NodePlan& machines = plan.nodes[facility.node];
        const bool preempts_for_units = facility.preempt != FacilityPlan::Preempt::no && !facility.uses.empty();
        if (machines.feeders.size() != 1 || may_come_from(plan, machines, facility.node) || preempts_for_units ||
            std::ranges::any_of(facility.uses, is_read) || (machines.only_way == none && !machines.links.empty()))
            continue;
        NodePlan& queue = plan.nodes[machines.feeders[0]];
        const auto are_own = [&](const Listeners& listeners) {
            return listeners.levels.empty() && std::ranges::all_of(listeners.nodes, [&](Index listener) {
                       return listener == machines.feeders[0] || listener == facility.node;
                   });
        };
        const bool is_unwatched = are_own(machines.on_enter) && are_own(machines.on_leave);
        if (queue.kind == BlockKind::queue && queue.only_way != none && !queue.has_lanes && !queue.asks_each &&
            machines.sets.empty() && is_unwatched)
            queue.station = machines.station = n;
    }
}

/// Empty unless all are constant.
std::vector<double> running_sums(const std::vector<Formula>& weights) {
    std::vector<double> sums;
    for (const Formula& weight : weights) {
        if (!weight.is_constant() || std::isinf(weight.value()))
            return {};
        sums.push_back((sums.empty() ? 0 : sums.back()) + weight.value());
    }
    return sums;
}

void sum_weights(Plan& plan) {
    for (GeneratorPlan& generator : plan.generators)
        generator.weight_sums = running_sums(generator.weights);
    for (NodePlan& node : plan.nodes) {
        std::vector<Formula> weights;
        weights.reserve(node.links.size());
        for (const LinkPlan& link : node.links)
            weights.push_back(link.when ? Formula() : link.weight);
        node.weight_sums = running_sums(weights);
    }
}

void find_plenty(Plan& plan) {
    const auto allow_for = [&](const Claims& claims) {
        for (const auto [resource, units] : claims)
            plan.resources[resource].plenty = std::max(plan.resources[resource].plenty, units);
    };
    std::ranges::for_each(plan.claims, allow_for);
    std::ranges::for_each(plan.facilities, allow_for, &FacilityPlan::uses);
    std::ranges::for_each(plan.facilities, allow_for, &FacilityPlan::crew);
}

/// Entities can wait for each other only if they hold resources, in a join or batch that can be full, or on a loop of
/// nodes that all can.
bool may_deadlock(const Plan& plan) {
    const auto refuses = [&](Index n) { return plan.nodes[n].may_refuse; };
    const auto holds_up = [](const NodePlan& node) {
        return node.may_refuse &&
               (node.kind == BlockKind::seize || node.kind == BlockKind::join || node.kind == BlockKind::batch);
    };
    return std::ranges::any_of(plan.nodes, holds_up) ||
           std::ssize(in_flow_order(plan, refuses)) < std::ranges::count(plan.nodes, true, &NodePlan::may_refuse);
}

} // namespace

void wire(Plan& plan) {
    find_neighbours(plan);
    mark_traits(plan);
    for (Index n = 0; n < plan.nodes.size(); ++n) {
        const std::vector<Index> choosers = choosers_for(plan, n);
        plan_lanes(plan, n, choosers);
        listen_for_moves(plan, n, choosers);
    }
    listen_for_levels(plan);
    listen_for_interruptions(plan);
    find_claimants(plan);
    find_plenty(plan);
    find_stations(plan);
    sum_weights(plan);
    for (NodePlan& node : plan.nodes)
        for (auto* indices : {&node.on_enter.nodes, &node.on_leave.nodes, &node.reviews})
            sort_and_unique(*indices);
    for (ResourcePlan& resource : plan.resources)
        sort_and_unique(resource.listeners.nodes);
    plan.may_deadlock = may_deadlock(plan);
}

} // namespace takt::inline core
