// Compiles links, and checks each against the blocks at its ends.
#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

void add_timeout(Compiler& compiler, const Link& link, const Place& place, Index from, const LinkPlan& way) {
    if (!has_queue(compiler.model.blocks[from].kind))
        return compiler.error(place, "only a queue or machine group can have a time-out link");
    QueuePlan& queue = compiler.plan.queues[compiler.plan.nodes[from].part];
    if (queue.timeout)
        compiler.error(place, "a block can have only one time-out link. Lead it to a delay, and branch there.");
    else if (!link.when.empty())
        compiler.error(place, "a time-out link cannot have a condition. Lead it to a delay, and branch there.");
    else if (compiler.model.blocks[from].fields["patience"].empty())
        compiler.warn(place, "nobody takes this time-out link, since the block has no patience");
    queue.timeout = way;
}

void compile_link(Compiler& compiler, const Link& link, int number) {
    Plan& plan = compiler.plan;
    const auto place = [&](const char* key = "") { return Place{Place::Part::link, link.from, key, link.to, number}; };
    const Index from = compiler.index_of(link.from, Names::Sort::block, place("from"));
    const Index to = compiler.index_of(link.to, Names::Sort::block, place("to"));
    if (from == none || to == none)
        return;
    const BlockKind from_kind = compiler.model.blocks[from].kind;
    const BlockKind to_kind = compiler.model.blocks[to].kind;
    if (!describe(from_kind).has_output)
        return compiler.error(place(), "nothing leaves a sink");
    if (!describe(to_kind).has_input)
        return compiler.error(place(), "nothing can enter a generator");

    NodePlan& source = plan.nodes[plan.exits[from]];
    LinkPlan way{.to = to,
                 .overflow = link.on == LinkRole::overflow,
                 .when = compiler.formula(link.when, place("when"), {.reach = Rules::Reach::condition}),
                 .weight = compiler.formula(link.weight.empty() ? "1" : link.weight, place("weight"), {.least = 0})};
    way.gate = plan.usage(way.when).state || plan.usage(way.when).clock;
    if (const Formula count = compiler.formula(link.count, place("count"), count_rules(Rules::Reach::constant, 1))) {
        way.count = static_cast<Index>(std::min(to_count(count.value()), limits::entities));
        if (way.count > 1 && from_kind != BlockKind::split && to_kind != BlockKind::join)
            compiler.error(place("count"), "only a link from a split or to a join has a count");
    }
    if (!link.weight.empty() && source.routing != Routing::random)
        compiler.warn(place("weight"),
                      fmt::format(R"(it has no effect until the routing of "{}" is random)", link.from));
    if (from_kind == BlockKind::split && !link.when.empty())
        compiler.error(place("when"), "a split sends entities down every link, so its links have no condition");
    if (to_kind == BlockKind::join) {
        JoinPlan& join = plan.joins[plan.nodes[to].part];
        way.port = static_cast<Index>(join.counts.size());
        join.counts.push_back(way.count);
        if (way.count > join.capacity)
            compiler.error(place("count"), fmt::format("the join has room for only {} from each link", join.capacity));
    }
    if (link.on == LinkRole::timeout)
        add_timeout(compiler, link, place("on"), from, way);
    else
        source.links.push_back(way);
}

/// Nothing tells a waiting entity that the clock has moved, so a gate needs more than `now` to open.
void check_clock_gates(Compiler& compiler, const NodePlan& node) {
    const Plan& plan = compiler.plan;
    const bool is_bound = node.routing == Routing::random || node.routing == Routing::cycle;
    for (const LinkPlan& link : node.links) {
        const Usage& usage = plan.usage(link.when);
        if (usage.clock && !usage.state && (is_bound || node.links.size() == 1))
            compiler.error(plan.origins[link.when.origin].place,
                           "an entity cannot wait for the clock alone. Make a schedule that is 1 while the way is "
                           "open, and name it here.");
    }
}

/// Such a block chooses the link before the entity enters, so before its `set` has been applied.
void check_choice_before_entry(Compiler& compiler, const NodePlan& node) {
    const Plan& plan = compiler.plan;
    for (const LinkPlan& link : node.links)
        for (const Assignment& set : node.sets)
            if (std::ranges::count(plan.usage(link.when).readings, set.target) > 0)
                return compiler.error(plan.origins[link.when.origin].place,
                                      "it reads what this block's set writes, but here the link is chosen first. "
                                      "Branch in a later block.");
}

void check_links_of(Compiler& compiler, Index n) {
    Plan& plan = compiler.plan;
    NodePlan& node = plan.nodes[n];
    const Block& block = compiler.model.blocks[node.block];
    check_clock_gates(compiler, node);
    if (node.links.empty())
        node.routing = Routing::first;
    if (plan.passes_through(n) && node.routing != Routing::first)
        compiler.error(place_in(block, "routing"),
                       "a queue of capacity 0 can only route to the first link that is free");
    if (plan.passes_through(n) ||
        (node.kind == BlockKind::generator && plan.generators[node.part].supply == GeneratorPlan::Supply::on_demand))
        check_choice_before_entry(compiler, node);
    if (node.kind == BlockKind::queue && plan.queues[node.part].patience && !plan.queues[node.part].timeout)
        compiler.error(place_in(block, "patience"),
                       "those who give up need somewhere to go. Add a link and mark it as the time-out.");
    if (node.routing == Routing::random) {
        plan.routing_streams[n] = compiler.stream(place_in(block, "routing"));
        if (std::ranges::all_of(
                node.links, [](const LinkPlan& link) { return link.weight.is_constant() && link.weight.value() == 0; }))
            compiler.error(place_in(block, "routing"), "at least one link needs a weight above 0");
    }
}

void check_chained_queues(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    const auto passes_through = [&](Index n) { return plan.passes_through(n); };
    std::int64_t chained = 0;
    for (Index n = 0; n < plan.nodes.size(); ++n)
        if (passes_through(n) && std::ranges::any_of(plan.nodes[n].links, passes_through, &LinkPlan::to) &&
            ++chained > limits::chained_queues)
            return compiler.error(
                compiler.place_of(n, "capacity"),
                fmt::format("at most {} queues of capacity 0 can link to another such queue", limits::chained_queues));
}

} // namespace

void compile_links(Compiler& compiler) {
    for (int number = 0; const Link& link : compiler.model.links)
        compile_link(compiler, link, number++);
    compiler.plan.routing_streams.assign(compiler.plan.nodes.size(), none);
    for (Index n = 0; n < compiler.plan.nodes.size(); ++n)
        check_links_of(compiler, n);
    check_chained_queues(compiler);
}

} // namespace takt::inline core
