#include "engine/blocks/queue/queue.hpp"
#include "engine/blocks/queue/shared_servers.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

std::string queue_caption(const CaptionWords& words) {
    return words.has("capacity") ? "holds " + words.text("capacity")
                                 : words.choice(words.has("order_by") ? "order_by" : "order");
}

double oldest_wait(Reporter& reporter) {
    const Run& run = reporter.run;
    const ReadySet& ready = reporter.node().ready;
    Tick earliest = run.now;
    ready.for_each(run.entities, [&](const Entity& entity) { earliest = std::min(earliest, entity.entered); });
    return ready.empty() ? no_figure : to_units(run.now - earliest);
}

bool some_give_up(const Plan& plan, Index n) {
    const auto ends_wait = [&](const LinkPlan& link) {
        return plan[link.to].kind != BlockKind::queue || plan[link.to].dispatches;
    };
    return plan_of<QueuePlan>(plan, n).patience || std::ranges::any_of(plan[n].links_from_back, ends_wait);
}

const FigureList& queue_figures() {
    using enum Quantity;
    static const FigureList figures = joined(
        {passage_figures(),
         {length_figure(),
          {{"length_max", "Longest queue", count, -1, "The most that waited once an instant had settled."},
           [](Reporter& r) { return as_figure(r.node<Queue>().peak.maximum(r.node().inside.value())); }}},
         wait_figures(),
         {{{"no_wait", "Did not wait", count, 1, "Entities that left at the instant they came."},
           [](Reporter& r) { return as_figure(r.spread().zeros); }},
          {.statistic = {"wait_mean_nonzero", "Mean wait of those who waited", time, -1, "Zero waits are left out."},
           .value = spread_figure<&TimeSpread::mean_nonzero>,
           .of_durations = true},
          {{"timed_out", "Gave up", count, -1,
            "Entities whose patience ran out, or that were sent away from the back."},
           [](Reporter& r) { return as_figure(r.node<Queue>().timed_out); },
           some_give_up},
          {{"oldest_wait", "Longest unfinished wait", time, -1, "Of those still waiting at the end."}, oldest_wait},
          within_target_figure([](const Plan& plan, Index n) { return bool(plan_of<QueuePlan>(plan, n).target); })}});
    return figures;
}

} // namespace

FieldList waiting_fields(std::string_view capacity_section) {
    using enum FieldType;
    return {
        {.key = "capacity",
         .label = "Waiting places",
         .type = count,
         .section = capacity_section,
         .help = "Unlimited if empty. With 0, an entity passes only if it can go on at once.",
         .reach = Reach::constant,
         .if_empty = "unlimited"},
        {.key = "order",
         .label = "Who goes next",
         .type = choice,
         .fallback = "priority",
         .help = "The order in which waiting entities are offered.",
         .choices = {{"priority", "Priority, then first in"},
                     {"fifo", "First in"},
                     {"lifo", "Last in"},
                     {"random", "At random"},
                     {"shared", "All at once, sharing the servers"}},
         .excludes = {"order_by"}},
        {.key = "order_by",
         .label = "Lowest first",
         .type = number,
         .help = "In place of an order: an expression, or several with commas between them. The lowest goes first, "
                 "then the first in.",
         .choices = {{"step_time", "Shortest job first"},
                     {"-step_time", "Longest job first"},
                     {"work_left", "Least work left"},
                     {"-work_left", "Most work left"},
                     {"born", "Oldest first"},
                     {"due", "Earliest due date"},
                     {"(due - now) / work_left", "Critical ratio"}},
         .excludes = {"order"},
         .is_list = true},
        {.key = "patience",
         .label = "Patience",
         .type = duration,
         .section = "Patience and target",
         .help =
             R"(After this wait, an entity leaves by the time-out link. For one type only: if(type == "Minor", 30, never).)",
         .if_empty = "endless"},
        {.key = "target_wait",
         .label = "Target wait",
         .type = duration,
         .section = "Patience and target",
         .help = "The report gives the share of waits that were no longer than this."}};
}

Kind describe_queue() {
    return {.id = BlockKind::queue,
            .key = "queue",
            .label = "Queue",
            .group = "Flow",
            .help = "Holds entities until the next block takes them.",
            .fields = with_routing_and_common_fields(waiting_fields("")),
            .caption = queue_caption,
            .figures = queue_figures,
            .makeup = make_plan<QueuePlan>};
}

void QueuePlan::compile(Fields& fields) {
    capacity = fields.count("capacity");
    dispatches = fields.source().kind == BlockKind::transport;
    if (dispatches && !fields.has("by"))
        capacity = unlimited; // those who walk never wait
    order = dispatches && fields["order"].text == "nearest" ? Order::nearest : fields.choice<Order>("order");
    order_by = fields.list("order_by");
    patience = fields.formula("patience");
    target = fields.formula("target_wait");
    if (order == Order::random)
        order_stream = fields.stream("order");

    compile_loads(fields);

    is_waiting_room = has_own_order = true;
    can_stand_still = !fields.has("batch.size");
    may_refuse = capacity < unlimited;
    passes_through = chooses_before_entry = capacity == 0;
    offers_by_priority = order == Order::priority && order_by.empty();
    further_ranks = order_by.empty() ? 0 : static_cast<Index>(order_by.size() - 1);
    reorders = std::ranges::any_of(order_by, [](const Formula& key) { return key.usage().changes(); });
    reorders |= order == Order::nearest;
    // Those who need no unit need no place either.
    judges_each = dispatches && may_refuse;
    if (reorders && std::ranges::any_of(order_by, [](const Formula& key) { return key.usage().draws; }))
        fields.error("order_by", "an order that changes while entities wait is worked out again and again, so it may "
                                 "not draw. Draw into an attribute with set.");
}

void QueuePlan::compile_loads(Fields& fields) {
    if (!fields.has("batch.size")) {
        for (const char* key : {"batch.min_size", "batch.max_wait", "batch.match"})
            if (fields.has(key))
                return fields.error("batch.size", "a machine that takes several at a time needs the most in a load");
        return;
    }
    loads = {fields.formula("batch.size"), fields.formula("batch.min_size"), fields.formula("batch.max_wait")};
    load_match = fields.list("batch.match");
    offers_loads = gathers = true;
    load_order = order_by;
    std::vector<Formula> all = load_match;
    all.append_range(std::array{loads.size, loads.least, loads.max_wait});
    for (const Formula& formula : all)
        if (formula.usage().changes())
            fields.compiler.error(formula.origin->place,
                                  "it may read the entity, but nothing that changes while that waits");
    if (loads.size.is_constant() && loads.least.is_constant() && loads.least.value > loads.size.value)
        fields.error("batch.min_size", "it must not be above the size");
    const Formula& least = loads.least ? loads.least : loads.size;
    if (capacity == 0 || (least.is_constant() && least.value > static_cast<double>(capacity) && !loads.max_wait))
        fields.error("capacity", "a load gathers in the waiting room, which is too small for one");
}

void QueuePlan::complete(Compiler& compiler) {
    if (order == Order::shared)
        share_servers(compiler, *this);
    if (patience && !timeout)
        compiler.error(compiler.place_of(index, "patience"),
                       "those who give up need somewhere to go. Add a link and mark it as the time-out.");
}

void QueuePlan::wire(const Plan& plan) {
    const auto sends_from_back = [&](Index n) {
        return std::ranges::contains(plan[n].links_from_back, index, &LinkPlan::to);
    };
    has_carried_waits = !dispatches && (plan.slots.earlier_wait != none || order == Order::shared ||
                                        !links_from_back.empty() || std::ranges::any_of(feeders, sends_from_back));
    if (const Index exit = plan.blocks[block].exit; may_refuse && !offers_loads && !dispatches &&
                                                    order != Order::shared && exit != index &&
                                                    may_come_from(plan, *this, exit))
        own_machines = exit;
    is_selective = passes_through || judges_each || own_machines != none;
}

void QueuePlan::check(Compiler& compiler) const {
    if (order == Order::shared)
        return check_shared_servers(compiler, *this);
    if (only_way != none && is_always_open(compiler.plan, links[0]) && !passes_through && !dispatches)
        compiler.warn(compiler.place_of(index),
                      fmt::format(R"(nobody can wait here, since "{}" takes every entity at once)",
                                  compiler.plan.name_of(only_way)));
}

std::unique_ptr<Node> QueuePlan::make_node(const Plan& plan) const {
    return std::make_unique<Queue>(*this, plan);
}

} // namespace takt::inline core
