#pragma once

#include "engine/state/reading.hpp"

// How an entity follows its route.
namespace takt::inline core {

/// For an entity that has become ready in a block without links: applies `next` and `when`, unless that has been done.
void settle_next_step(Run& run, Entity& entity);

/// The part of `begin_step` for a model whose entities know their present step.
void begin_known_step(Run& run, Entity& entity, Index node);

/// The entity is about to enter this node for its next step.
inline void begin_step(Run& run, Entity& entity, Index node) {
    if (run.plan->slots.present_step == none)
        entity.step_time = time_of_step(run, entity, run.plan->steps[entity.step]);
    else
        begin_known_step(run, entity, node);
    entity.is_in_step = true;
    ++entity.step;
    if (entity.is_batch())
        run.batches.of(entity).has_taken_steps = true;
}

/// For an entity at the beginning of its route.
void start_at_step(Run& run, Entity& entity, const Formula& number);

/// A member is where its carrier is, has gone as far along its own route, and has spent the step's time if that has.
void catch_up(Run& run, Entity& member, const Entity& carrier);

} // namespace takt::inline core
