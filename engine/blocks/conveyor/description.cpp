#include "engine/blocks/conveyor/conveyor.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/plan/shifts.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// In metres, of one whose length is neither typed nor drawn.
constexpr double usual_length = 10;

std::string conveyor_caption(const CaptionWords& words) {
    const std::string length = words.has("length") ? words.text("length") + " m"
                               : words.is_drawn()  ? "as drawn"
                                                   : fmt::format("{} m", usual_length);
    return length + " at " + words.speed("speed");
}

template <Level Conveyor::* Share>
double share_of_shift(Reporter& r) {
    const auto& conveyor = r.node<Conveyor>();
    return ratio((conveyor.*Share).area(r.run.now), conveyor.duty.area(r.run.now));
}

template <bool Planned>
bool belt_has_stops(const Plan& plan, Index n) {
    return std::ranges::contains(plan_of<ConveyorPlan>(plan, n).stops, Planned, &StopPlan::is_planned);
}

/// With the words that the other kinds have for this key.
Statistic statistic_of(BlockKind kind, std::string_view key) {
    return std::ranges::find(describe(kind).figures(), key, [](const Figure& f) { return f.statistic.key; })->statistic;
}

const FigureList& conveyor_figures() {
    const auto shared = [](std::string_view key) { return statistic_of(BlockKind::facility, key); };
    static const FigureList figures =
        joined({stay_figures(),
                {{statistic_of(BlockKind::queue, "length_max"),
                  [](Reporter& r) { return as_figure(r.node<Conveyor>().peak.maximum(r.node().inside.value())); }},
                 {{"fill", "Fill", Quantity::share, 0, "The mean number on a conveyor, over what it can hold."},
                  [](Reporter& r) {
                      return ratio(r.node().inside.area(r.run.now), TickSum{r.span} * r.node().plan->capacity);
                  }},
                 {shared("blocked_share"), share_of_shift<&Conveyor::blocked>},
                 {shared("down_share"), share_of_shift<&Conveyor::down>, belt_has_stops<false>},
                 {shared("planned_share"), share_of_shift<&Conveyor::planned>, belt_has_stops<true>},
                 {shared("failures"), [](Reporter& r) { return as_figure(r.node<Conveyor>().failures); },
                  belt_has_stops<false>}}});
    return figures;
}

FieldList conveyor_fields() {
    using enum FieldType;
    FieldList fields{{.key = "length",
                      .label = "Length in metres",
                      .type = number,
                      .help = "If empty, that of its line on the floor, or without a line 10.",
                      .reach = Reach::constant,
                      .if_empty = "as drawn, or 10"},
                     {.key = "item",
                      .label = "Metres for each entity",
                      .type = number,
                      .fallback = "1",
                      .help = "What one entity takes up, with any gap to the next.",
                      .reach = Reach::constant},
                     {.key = "speed",
                      .label = "Speed",
                      .type = number,
                      .help = "In metres for each time unit. Half a metre a second is 0.5 / 1 s.",
                      .initial = "0.5 / 1 s",
                      .reach = Reach::constant},
                     {.key = "accumulates",
                      .label = "If the first cannot leave",
                      .type = choice,
                      .fallback = "true",
                      .help = "Whether the belt accumulates.",
                      .choices = {{"false", "The whole belt stands"}, {"true", "The others close up"}}}};
    fields.append_range(stop_fields());
    Field& clock = *std::ranges::find(fields, "failures.clock", &Field::key);
    std::erase_if(clock.choices, [](const Choice& one) { return one.value != "calendar"; });
    clock.fallback = "calendar";
    fields.push_back({.key = "shift",
                      .label = "Works in",
                      .type = schedule,
                      .section = "Shifts",
                      .help = "A schedule. While that is 0, nothing moves, enters or leaves."});
    return with_routing_and_common_fields(std::move(fields));
}

} // namespace

Kind describe_conveyor() {
    return {.id = BlockKind::conveyor,
            .key = "conveyor",
            .label = "Conveyor",
            .group = "Moving",
            .help = "A belt or roller track, on which entities close up behind one that cannot leave.",
            .fields = conveyor_fields(),
            .caption = conveyor_caption,
            .figures = conveyor_figures,
            .makeup = make_plan<ConveyorPlan>};
}

void ConveyorPlan::compile(Fields& fields) {
    compile_size(fields);
    accumulates = fields.choice<bool>("accumulates");
    stops = compile_stops(fields);
    if (fields.has("shift")) {
        const Formula one = fields.compiler.formula("1", fields.place("shift"), {});
        on_duty = within_shift(fields.compiler, one, fields["shift"].text, fields.place("shift"));
        fields.follow(on_duty);
    }
    capacity = size.places;
    may_refuse = true;
}

void ConveyorPlan::compile_size(Fields& fields) {
    const auto drawn = drawn_length(fields.compiler.model.floor, fields.source().name);
    length = fields.has("length") ? fields.positive("length") : drawn.value_or(usual_length);
    if (length == 0)
        return fields.error("length", "its line on the floor has no length");
    item = fields.positive("item");
    const double speed = fields.positive("speed");
    if (std::isnan(length + item + speed))
        return;
    // 2.1 / 0.3 is a little above 7.
    const double places = std::max(std::ceil(length / item * (1 - 1e-12)), 1.0);
    if (places > limits::entities)
        return fields.error("item", fmt::format("a conveyor can hold at most {} entities", limits::entities));
    if (length / speed > latest_time)
        return fields.error("speed", "it is so slow that no entity would get to the end before the clock does");
    size = {to_ticks(length / speed), to_ticks(std::min(item, length) / speed), std::llround(places)};
    // So that rounding leaves the last place on the belt.
    size.item = std::min(size.item, size.length / std::max<std::int64_t>(size.places - 1, 1));
    if (size.item == 0)
        fields.error("speed",
                     "it is so fast that the clock cannot tell two entities apart. Choose a smaller time unit.");
}

std::unique_ptr<Node> ConveyorPlan::make_node(const Plan&) const {
    return std::make_unique<Conveyor>(*this);
}

} // namespace takt::inline core
