#include "engine/blocks/delay/delay.hpp"

namespace takt::inline core {
namespace {

/// A node of its own, so that a plain delay need not ask.
class DelayUntil final : public Passage<DelayUntil, DelayPlan> {
public:
    using Passage::Passage;

    void enter(Run& run, Entity& entity, Index) override {
        begin_stay(run, entity);
        const Tick ready_at = entity.step_time != no_time
                                  ? run.now + std::exchange(entity.step_time, no_time)
                                  : to_ticks(std::max(read_number(run, own_plan().until, entity), 0.0));
        if (ready_at > run.now)
            run.timers.set(entity, ready_at);
        else
            on_timer(run, entity);
    }

    void on_timer(Run& run, Entity& entity) override {
        entity.is_in_step = false;
        offer(run, entity);
    }

    Wait waits_for(const Run&, const Entity& entity) const override {
        return {entity.timer == 0 ? "It is held for good" : "It is held"};
    }
    std::string_view timer_text(const Run&, const Timer&) const override { return "its time comes"; }
};

std::string delay_caption(const CaptionWords& words) {
    if (words.has("until"))
        return "until " + words.text("until");
    return words.text("time") == "0" ? "junction" : words.time("time");
}

} // namespace

std::unique_ptr<Node> DelayPlan::make_node(const Plan&) const {
    if (until)
        return std::make_unique<DelayUntil>(*this);
    return std::make_unique<Delay>(*this);
}

Kind describe_delay() {
    return {.id = BlockKind::delay,
            .key = "delay",
            .label = "Delay",
            .group = "Flow",
            .help = "Holds any number of entities for a time. With no time it is a junction.",
            .fields = with_routing_and_common_fields(
                {{.key = "time",
                  .label = "Time",
                  .type = FieldType::duration,
                  .fallback = "0",
                  .help = "Per entity. The time of a route's step replaces it.",
                  .initial = "5",
                  .excludes = {"until"}},
                 {.key = "until",
                  .label = "Or until",
                  .type = FieldType::number,
                  .help = "In place of a time: the moment at which the entity is ready, such as an appointment. If "
                          "that is past, it is ready at once.",
                  .excludes = {"time"}}}),
            .caption = delay_caption,
            .figures = stay_figures,
            .makeup = make_plan<DelayPlan>};
}

} // namespace takt::inline core
