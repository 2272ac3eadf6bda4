// How entities are counted into the model and out of it.
#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

void finish_one(Run& run, Index n, Index e) {
    if (!run.resources.empty())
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
    const auto family = run.relatives.empty() ? run.relatives.end() : run.relatives.find(run.family_of(e));
    if (family == run.relatives.end())
        run.families.add(-1, run.now);
    else if (--family->second == 0)
        run.relatives.erase(family);
    run.release(e);
}

void finish(Run& run, Index n, Index e) {
    if (run.entities[e].batch == none)
        finish_one(run, n, e);
    else
        unpack(run, e, [&](Index inner) { finish_one(run, n, inner); });
}

[[gnu::noinline]] void refuse_if_holding(Run& run, Index n, Index e, std::string_view deed) {
    for (Index resource = 0; resource < run.resources.size(); ++resource)
        if (held(run, e, resource) > 0)
            run.fault(n, fmt::format(R"(entity {} {} while it holds "{}". Release that first.)", run.entities[e].id,
                                     deed, run.plan->outline.model.resources.entries[resource].name));
}

} // namespace takt::inline core
