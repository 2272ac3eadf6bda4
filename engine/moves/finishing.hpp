#pragma once

#include "engine/state/reading.hpp"

// How entities leave the model.
namespace takt::inline core {

[[noreturn]] void refuse_holder(const Run& run, const Node& node, const Entity& entity, std::string_view deed);

/// `deed` is what it cannot do while it holds units.
inline void refuse_if_holding(const Run& run, const Node& node, const Entity& entity, std::string_view deed) {
    if (entity.holds_units) [[unlikely]]
        refuse_holder(run, node, entity, deed);
}

/// Visits the entity, or a batch and all in it, each carrier before its members. The carriers then leave the pool.
template <class Visit>
void unpack(Run& run, Entity& entity, Visit visit) {
    if (!entity.is_batch()) [[likely]]
        return visit(entity);
    for (const Index e : run.batches.with_contents(run.entities, entity)) {
        Entity& inner = run.entities[e];
        const bool is_carrier = inner.is_batch();
        visit(inner);
        if (is_carrier)
            run.population.remove_carrier(run.entities, run.batches, inner);
    }
}

/// The entity leaves the model at the node. Returns the number that have left, which for a batch is that of its
/// members.
inline std::int64_t finish(Run& run, const Node& node, Entity& entity, ObservationsByType& flow_times,
                           const Formula& target) {
    std::int64_t finished = 0;
    unpack(run, entity, [&](Entity& one) {
        refuse_if_holding(run, node, one, "leaves the model");
        if (one.is_batch())
            return;
        flow_times[one.type].add(run.now - one.born, target ? read_duration(run, target, one) : no_time);
        run.note(TraceEvent::Kind::finished, node.index, &one);
        run.population.finish(run.entities, one, run.now);
        ++finished;
    });
    return finished;
}

} // namespace takt::inline core
