#include "engine/moves/records.hpp"

#include "engine/state/reading.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

void set_trip(Run& run, const Entity& entity, const RecordPlan& record, Index trip) {
    run.entities.slot(entity, run.plan->slots.trips + record.slot) = trip == none ? unset : trip;
}

/// True if the trip has ended with it, and was never recorded.
bool drop_trip(Run& run, Index number, const Entity& entity) {
    const RecordPlan& record = run.plan->records[number];
    const Index trip = trip_of(run.entities, entity, record);
    set_trip(run, entity, record, none);
    return trip != none && run.records[number].drop(trip, run.now);
}

Tick signed_ticks(double units) {
    return units < 0 ? -to_ticks(-units) : to_ticks(units);
}

Tick read_recorded_value(Run& run, const Formula& formula, const InHand& hand) {
    const double value = read_number(run, formula, hand);
    if (std::abs(value) > latest_time)
        refuse_value(run, formula, hand.entity,
                     fmt::format("a record takes values from -{0} to {0}, but this is {1:g}", latest_time, value));
    return signed_ticks(value);
}

void take_record(Run& run, Index number, const InHand& hand) {
    const RecordPlan& record = run.plan->records[number];
    RecordState& state = run.records[number];
    Tick value = 0;
    if (record.slot != none) {
        const Index trip = trip_of(run.entities, *hand.entity, record);
        if (trip == none)
            return;
        value = run.now - state.began(trip);
        state.close(trip, run.now);
        drop_trip(run, number, *hand.entity);
    }
    if (record.value)
        value = read_recorded_value(run, record.value, hand);
    const bool is_within = record.target && value <= signed_ticks(read_number(run, record.target, hand));
    state.count_for(hand.entity->type, [&](Recorded& recorded) {
        recorded.sample.add(value);
        recorded.within_target += is_within ? 1 : 0;
    });
}

} // namespace

void pass_records(Run& run, const NodePlan& node, const Entity& entity) {
    const Tick entered = run.now - (node.kind == BlockKind::queue ? run.entities.earlier_wait_of(entity) : 0);
    for_each_single(run, entity, [&](const Entity& one) {
        InHand hand(one);
        hand.batch = &entity;
        // In this order, a block that is both ends of a record gives the time from one visit to the next.
        for (const Index number : node.takes_records)
            take_record(run, number, hand);
        for (const Index number : node.begins_records) {
            drop_trip(run, number, one);
            set_trip(run, one, run.plan->records[number],
                     run.records[number].begin_trip(node.supply ? one.born : entered, run.now));
        }
    });
    if (node.is_exit)
        leave_records(run, entity);
}

void leave_records(Run& run, const Entity& entity) {
    for_each_single(run, entity, [&](const Entity& one) {
        for (const Index number : run.plan->timed_records)
            if (drop_trip(run, number, one))
                run.records[number].count_for(one.type, [](Recorded& recorded) { ++recorded.missed; });
    });
}

void share_trips(Run& run, const Entity& original, const Entity& copy) {
    // The copy of a batch is a single entity, like its first member.
    const Entity* model = &original;
    while (model->is_batch())
        model = &run.entities[run.batches.of(*model).members.front()];
    for (const Index number : run.plan->timed_records) {
        const RecordPlan& record = run.plan->records[number];
        const Index trip = trip_of(run.entities, *model, record);
        set_trip(run, copy, record, trip);
        if (trip != none)
            run.records[number].share(trip);
    }
}

void merge_trips(Run& run, const Entity& part, const Entity& kept) {
    for (const Index number : run.plan->timed_records) {
        const RecordPlan& record = run.plan->records[number];
        RecordState& state = run.records[number];
        for_each_single(run, part, [&](const Entity& merged) {
            if (const Index trip = trip_of(run.entities, merged, record); trip != none && state.is_open(trip)) {
                for_each_single(run, kept, [&](const Entity& heir) {
                    if (trip_of(run.entities, heir, record) == none) {
                        set_trip(run, heir, record, trip);
                        state.share(trip);
                    }
                });
            }
            drop_trip(run, number, merged);
        });
    }
}

} // namespace takt::inline core
