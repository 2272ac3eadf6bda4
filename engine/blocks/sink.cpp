// How entities are counted into the model and out of it.
#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

[[noreturn, gnu::noinline]] void refuse_holder(const Run& run, Index n, Index e, std::string_view deed) {
    run.fault(n, fmt::format(R"({} {} while it holds "{}". Release that first.)", run.entity_text(e), deed,
                             run.plan->resource_name(run.held_by(e).front().resource)));
}

void finish_one(Run& run, Index n, Index e) {
    refuse_if_holding(run, n, e, "leaves the model");
    const Entity& entity = run.entities[e];
    if (entity.batch != none)
        return;
    const NodePlan& node = run.plan->nodes[n];
    const bool at_sink = node.kind == BlockKind::sink;
    const Tick flow_time = run.now - entity.born;
    Observations& seen =
        run.observed(run.sink_row(at_sink ? node.part : static_cast<Index>(run.plan->sinks.size())), entity.type);
    seen.durations.add(flow_time);
    if (at_sink) {
        if (const Formula& target = run.plan->sinks[node.part].target)
            seen.within_target += flow_time <= read_duration(run, target, e) ? 1 : 0;
        if (--run.sink_quotas[node.part] <= 0)
            run.end = run.now;
    }
    ++run.census.finished;
    run.note(TraceEvent::Kind::finished, n, e);
    retire(run, e);
}

} // namespace

void enrol(Run& run, Index e) {
    if (run.alive == limits::entities) [[unlikely]]
        run.refuse_more_entities();
    ++run.alive;
    run.entities[e].id = ++run.last_id;
}

void retire(Run& run, Index e) {
    --run.alive;
    std::int64_t* const relatives = run.relatives.empty() ? nullptr : run.relatives.find(run.family_of(e));
    if (!relatives)
        run.families.add(-1, run.now);
    else if (--*relatives == 0)
        run.relatives.erase(run.family_of(e));
    run.release(e);
}

void finish(Run& run, Index n, Index e) {
    if (run.entities[e].batch == none)
        finish_one(run, n, e);
    else
        unpack(run, e, [&](Index inner) { finish_one(run, n, inner); });
}

void refuse_if_holding(const Run& run, Index n, Index e, std::string_view deed) {
    if (!run.held_by(e).empty()) [[unlikely]]
        refuse_holder(run, n, e, deed);
}

} // namespace takt::inline core
