#include "engine/blocks/queue/queue.hpp"
#include "engine/blocks/transport/carriage.hpp"

#include <fmt/format.h>

#include <ranges>

namespace takt::inline core {
namespace {

std::string transport_caption(const CaptionWords& words) {
    return words.has("by") ? "by " + words.text("by") : "walk at " + words.speed("speed");
}

/// A transport's figures are asked of its queue.
const Node& carriage_of(const Reporter& reporter) {
    return reporter.run.nodes[reporter.subject() + 1];
}

bool is_carried(const Plan& plan, Index queue) {
    return !plan_of<CarriagePlan>(plan, queue + 1).unit.empty();
}

const FigureList& transport_figures() {
    static const FigureList figures = [] {
        FigureList all = describe(BlockKind::queue).figures();
        for (Figure& figure : all | std::views::drop(passage_figures().size()))
            figure.is_shown = figure.is_shown ? figure.is_shown : is_carried;
        all.push_back({stay_figures().back().statistic, [](Reporter& r) {
                           return ratio(carriage_of(r).time_spent, TickSum{carriage_of(r).stays} * ticks_per_unit);
                       }});
        all.push_back({.statistic = {"moving_mean", "Mean number on their way", Quantity::level, 0,
                                     "Entities that walk, or have a unit, averaged over time."},
                       .value = [](Reporter& r) { return ratio(carriage_of(r).inside.area(r.run.now), r.span); },
                       .level = [](Reporter& r) { return as_figure(carriage_of(r).inside.value()); }});
        return all;
    }();
    return figures;
}

FieldList transport_fields() {
    using enum FieldType;
    FieldList fields{{.key = "by",
                      .label = "Carried by",
                      .type = resource,
                      .help = "A resource or team that has a speed.",
                      .excludes = {"speed"},
                      .if_empty = "Nothing: it walks"},
                     {.key = "speed",
                      .label = "Walking speed",
                      .type = number,
                      .help = "For entities that go by themselves, in metres for each time unit.",
                      .initial = "1.2 / 1 s",
                      .excludes = {"by"},
                      .reach = Reach::constant},
                     {.key = "load", .label = "Loading time", .type = duration, .help = "Spent before it sets off."},
                     {.key = "unload", .label = "Unloading time", .type = duration, .help = "Spent once it is there."}};
    constexpr std::string_view section = "Waiting";
    for (Field& field : waiting_fields(section)) {
        field.section = field.section.empty() ? section : field.section;
        if (field.key == "order")
            *std::ranges::find(field.choices, "shared", &Choice::value) = {"nearest", "Nearest to a free unit"};
        fields.push_back(std::move(field));
    }
    return with_routing_and_common_fields(std::move(fields));
}

} // namespace

Kind describe_transport() {
    return {.id = BlockKind::transport,
            .key = "transport",
            .label = "Transport",
            .group = "Moving",
            .help = "Takes an entity to its next block: by a vehicle, AGV, forklift or porter, or on foot.",
            .fields = transport_fields(),
            .caption = transport_caption,
            .figures = transport_figures,
            .makeup = std::vector<Part>{
                {.kind = BlockKind::queue, .left_out = {"routing"}},
                {.kind = BlockKind::transport, .left_out = {"set"}, .make = make_plan<CarriagePlan>}}};
}

void CarriagePlan::compile(Fields& fields) {
    load = fields.formula("load");
    unload = fields.formula("unload");
    if (!fields.has("by")) {
        if (!fields.has("speed"))
            return fields.error("by", "it needs a resource that carries, or a speed at which entities walk");
        speed = fields.positive("speed");
        for (const char* key : {"capacity", "patience"})
            if (fields.has(key))
                fields.warn(key, "it has no effect, since those who walk do not wait");
        return;
    }
    const std::string& name = fields["by"].text;
    const Index resource = fields.compiler.index_of(name, Symbols::Sort::resource, fields.place("by"));
    if (resource == none)
        return;
    const Plan& plan = fields.compiler.plan;
    for (const Index member : plan.suppliers(resource))
        if (!plan.resources[member].moves())
            fields.error("by", fmt::format(R"("{}" does not move. Give it a speed, under Resources.)",
                                           plan.resource_name(member)));
    if (plan.resources[resource].most == 0)
        fields.error("by", fmt::format(R"("{}" never has a unit)", name));
    unit.push_back({{resource, 1}});
    starts_work = is_selective = may_refuse = keeps_units_while_waiting = true;
}

void CarriagePlan::check(Compiler& compiler) const {
    const Plan& plan = compiler.plan;
    for (const Index next : targets)
        if (place_ahead(plan, next) < 0)
            compiler.error(
                compiler.place_of(next, "place"),
                fmt::format(R"("{}" brings entities here, so it needs a place on the floor)", plan.name_of(index)));
    for (const Index feeder : plan[index - 1].feeders)
        if (plan[feeder].place < 0 && plan[feeder].kind != BlockKind::transport)
            compiler.warn(compiler.place_of(feeder, "place"),
                          fmt::format(R"(it has no place on the floor, so "{}" takes its entities from where they )"
                                      "were before, if anywhere",
                                      plan.name_of(index)));
}

std::unique_ptr<Node> CarriagePlan::make_node(const Plan&) const {
    return std::make_unique<Carriage>(*this);
}

} // namespace takt::inline core
