#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

void add_timeout(Compiler& compiler, const Link& link, const Place& place, NodePlan& from, const LinkPlan& way) {
    if (!from.is_waiting_room)
        return compiler.error(place, "only a queue, machine group or take can have a time-out link");
    if (from.timeout)
        compiler.error(place, "a block can have only one time-out link. Lead it to a delay, and branch there.");
    else if (!link.when.empty())
        compiler.error(place, "a time-out link cannot have a condition. Lead it to a delay, and branch there.");
    else if (compiler.model.blocks[from.block].fields["patience"].empty())
        compiler.warn(place, "nobody takes this time-out link, since the block has no patience");
    from.timeout = way;
}

void add_link_from_back(Compiler& compiler, const Link& link, const Place& place, NodePlan& from, const LinkPlan& way) {
    if (from.kind != BlockKind::queue || from.passes_through || from.dispatches)
        return compiler.error(place, "only a queue or machine group with waiting places has a last in line");
    if (link.on != LinkRole::ordinary)
        return compiler.error(place, "a link that picks the last is neither an overflow nor a time-out");
    if (way.to == from.index)
        return compiler.error(place, "the last in line cannot change to the same line");
    if (const Usage& usage = way.when.usage(); usage.clock && !usage.state)
        compiler.error(way.when.origin->place, "an entity cannot wait for the clock alone. To send it elsewhere after "
                                               "a time, give its queue a patience and a time-out link.");
    from.links_from_back.push_back(way);
}

void compile_count(Compiler& compiler, const Link& link, const Place& place, const NodePlan& from, LinkPlan& way) {
    const bool joins = compiler.plan[way.to].joins;
    const Formula count = compiler.formula(
        link.count, place, from.splits && !joins ? count_rules(Reach::condition) : count_rules(Reach::constant, 1));
    if (count.is_constant())
        way.count = static_cast<Index>(std::min(to_count(count.value), limits::entities));
    else
        way.changing_count = count;
    if (way.count > 1 && !from.splits && !joins)
        compiler.error(place, "only a link from a split or to a join has a count");
}

void compile_link(Compiler& compiler, const FlatLink& flat) {
    const Link& link = compiler.model.links[flat.source_number];
    const auto place = [&](const char* key = "") {
        return Place{Place::Part::link, link.from, key, link.to, flat.source_number};
    };
    const Index source = compiler.index_of(link.from, Symbols::Sort::block, place("from"));
    if (compiler.index_of(link.to, Symbols::Sort::block, place("to")) == none || source == none)
        return;
    NodePlan& from = compiler.plan[flat.from];
    NodePlan& to = compiler.plan[flat.to];
    if (!describe(from.kind).has_output)
        return compiler.error(place(), fmt::format("nothing leaves a {}", describe(from.kind).key));
    if (!describe(to.kind).has_input)
        return compiler.error(place(), fmt::format("nothing can enter a {}", describe(to.kind).key));

    LinkPlan way{.to = flat.to,
                 .overflow = link.on == LinkRole::overflow,
                 .scrap = link.scrap,
                 .when = compiler.formula(link.when, place("when"), {.reach = Reach::condition}),
                 .weight = compiler.formula(link.weight.empty() ? "1" : link.weight, place("weight"), {.least = 0})};
    way.gate = way.when.usage().changes();
    compile_count(compiler, link, place("count"), from, way);
    if (!link.weight.empty() && from.routing != Routing::random)
        compiler.warn(place("weight"),
                      fmt::format(R"(it has no effect until the routing of "{}" is random)", link.from));
    if (from.splits && !link.when.empty())
        compiler.error(place("when"), "a split sends entities down every link, so its links have no condition");
    if (link.scrap && !from.has_servers)
        compiler.warn(place("scrap"), "only a facility or machine group counts what leaves it as scrap");
    to.add_inlet(compiler, way, place("count"));
    if (link.picks_last)
        add_link_from_back(compiler, link, place("pick"), from, way);
    else if (link.on == LinkRole::timeout)
        add_timeout(compiler, link, place("on"), from, way);
    else
        from.links.push_back(way);
}

/// Nothing tells a waiting entity that the clock has moved, so a gate needs more than the clock to open.
void check_clock_gates(Compiler& compiler, const NodePlan& node) {
    const bool has_no_other_way = node.binds_links() || node.links.size() == 1;
    for (const LinkPlan& link : node.links) {
        const Usage& usage = link.when.usage();
        if (usage.reads(Source::time_here) && (has_no_other_way || node.has_own_order))
            compiler.error(link.when.origin->place,
                           "an entity cannot wait for time_here. To send it elsewhere after a time, give its queue a "
                           "patience and a time-out link.");
        else if (usage.clock && !usage.state && has_no_other_way)
            compiler.error(link.when.origin->place,
                           "an entity cannot wait for the clock alone. Make a schedule that is 1 while the way is "
                           "open, and name it here.");
    }
}

void check_choice_before_entry(Compiler& compiler, const NodePlan& node) {
    for (const LinkPlan& link : node.links)
        for (const Assignment& set : node.sets)
            if (std::ranges::count(link.when.usage().readings, set.target) > 0)
                return compiler.error(link.when.origin->place,
                                      "it reads what this block's set writes, but here the link is chosen first. "
                                      "Branch in a later block.");
}

void check_links_of(Compiler& compiler, NodePlan& node) {
    const auto routing = [&] { return compiler.place_of(node.index, "routing"); };
    check_clock_gates(compiler, node);
    if (node.links.empty())
        node.routing = Routing::first;
    if (node.passes_through && node.routing != Routing::first)
        compiler.error(routing(), "a queue of capacity 0 can only route to the first link that is free");
    if (node.chooses_before_entry)
        check_choice_before_entry(compiler, node);
    if (node.routing == Routing::random) {
        node.routing_stream = compiler.stream(routing());
        if (std::ranges::all_of(
                node.links, [](const LinkPlan& link) { return link.weight.is_constant() && link.weight.value == 0; }))
            compiler.error(routing(), "at least one link needs a weight above 0");
    }
}

void check_chained_queues(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    const auto passes_through = [&](Index n) { return plan[n].passes_through; };
    std::int64_t chained = 0;
    for (Index n = 0; n < plan.size(); ++n)
        if (passes_through(n) && std::ranges::any_of(plan[n].links, passes_through, &LinkPlan::to) &&
            ++chained > limits::chained_queues)
            return compiler.error(
                compiler.place_of(n, "capacity"),
                fmt::format("at most {} queues of capacity 0 can link to another such queue", limits::chained_queues));
}

} // namespace

void compile_links(Compiler& compiler) {
    for (const FlatLink& link : compiler.flat.links) {
        if (link.source_number < 0)
            compiler.plan[link.from].links.push_back({.to = link.to});
        else
            compile_link(compiler, link);
    }
    for (const auto& node : compiler.plan.nodes)
        check_links_of(compiler, *node);
    check_chained_queues(compiler);
}

} // namespace takt::inline core
