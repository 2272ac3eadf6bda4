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

[[gnu::always_inline]] inline void finish_single(Run& run, const Node& node, Entity& entity,
                                                 ObservationsByType& flow_times, const Formula& target) {
    refuse_if_holding(run, node, entity, "leaves the model");
    flow_times[entity.type].add(run.now - entity.born, target ? read_duration(run, target, entity) : no_time);
    run.note(TraceEvent::Kind::finished, node.index, &entity);
    run.population.finish(run.entities, entity, run.now);
}

std::int64_t finish_batch(Run& run, const Node& node, Entity& carrier, ObservationsByType& flow_times,
                          const Formula& target);

/// The entity leaves the model at the node. Returns the number that have left, which for a batch is that of its
/// members.
inline std::int64_t finish(Run& run, const Node& node, Entity& entity, ObservationsByType& flow_times,
                           const Formula& target) {
    if (entity.is_batch()) [[unlikely]]
        return finish_batch(run, node, entity, flow_times, target);
    finish_single(run, node, entity, flow_times, target);
    return 1;
}

} // namespace takt::inline core
