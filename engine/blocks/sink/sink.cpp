#include "engine/blocks/sink/sink.hpp"

namespace takt::inline core {
namespace {

std::string sink_caption(const CaptionWords& words) {
    return words.has("stop_after") ? "ends after " + words.text("stop_after") : "exit";
}

const FigureList& sink_figures() {
    static const FigureList figures = joined(
        {{{.statistic = entered_figure().statistic,
           .value = [](Reporter& r) { return as_figure(r.spread().count); },
           .by_type = true},
          {{"throughput", "Throughput", Quantity::rate, 1, "Entities that left here per time unit."},
           [](Reporter& r) { return ratio(TickSum{r.spread().count} * ticks_per_unit, r.span); }}},
         flow_time_figures(),
         {within_target_figure([](const Plan& plan, Index n) { return bool(plan_of<SinkPlan>(plan, n).target); })}});
    return figures;
}

} // namespace

void SinkPlan::compile(Fields& fields) {
    stop_after = fields.formula("stop_after");
    target = fields.formula("target_time");
    is_exit = true;
    may_end_run = bool(stop_after);
}

std::unique_ptr<Node> SinkPlan::make_node(const Plan& plan) const {
    return std::make_unique<Sink>(*this, plan);
}

Kind describe_sink() {
    return {.id = BlockKind::sink,
            .key = "sink",
            .label = "Sink",
            .group = "Flow",
            .help = "Entities leave the model here.",
            .fields = with_common_fields(
                {{.key = "stop_after",
                  .label = "End the run after",
                  .type = FieldType::count,
                  .help = "The run ends when this many have left here.",
                  .reach = Reach::run,
                  .least = 1,
                  .if_empty = "a number of entities"},
                 {.key = "target_time",
                  .label = "Target flow time",
                  .type = FieldType::duration,
                  .help = "The report gives the share of entities that got here within this time."}}),
            .caption = sink_caption,
            .figures = sink_figures,
            .makeup = make_plan<SinkPlan>,
            .has_output = false};
}

} // namespace takt::inline core
