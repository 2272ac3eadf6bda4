#include "engine/blocks/delay/delay.hpp"

namespace takt::inline core {
namespace {

std::string delay_caption(const CaptionWords& words) {
    return words.text("time") == "0" ? "junction" : words.time("time");
}

} // namespace

std::unique_ptr<Node> DelayPlan::make_node(const Plan&) const {
    return std::make_unique<Delay>(*this);
}

Kind describe_delay() {
    return {.id = BlockKind::delay,
            .key = "delay",
            .label = "Delay",
            .group = "Flow",
            .help = "Holds any number of entities for a time. With no time it is a junction.",
            .fields = with_routing_and_common_fields({{.key = "time",
                                                       .label = "Time",
                                                       .type = FieldType::duration,
                                                       .fallback = "0",
                                                       .help = "Per entity. The time of a route's step replaces it.",
                                                       .initial = "5"}}),
            .caption = delay_caption,
            .figures = stay_figures,
            .makeup = make_plan<DelayPlan>};
}

} // namespace takt::inline core
