#pragma once

#include "engine/leap/scratch.hpp"
#include "engine/state/reading.hpp"

namespace takt::inline core {

/// Where an entity is, or will be, during a leap. Along a link it keeps its leg; its route's steps are the legs after.
struct Leg {
    /// When it gets there, from the beginning of the leap.
    Tick time;
    /// What its route gives it to spend there, or `no_time`.
    Tick work;
    /// A node; the number of nodes stands for leaving the model at the end of the route.
    Index stop;
    /// In the calendar.
    Index next;
    Index traveller;
    Index type;
};

/// The entities that move during a leap. Most are created and gone within it, and never need a place in the pool.
class Travellers {
public:
    struct Traveller {
        Tick born;
        std::int64_t id;
        /// `none` if it has no place in the pool.
        Index entity;
        /// A leg's number plus this is the next step of the route.
        Index step_offset;
    };

    void clear(const Plan& plan) {
        legs.clear();
        all.clear();
        count_ = 0;
        way_out_ = static_cast<Index>(plan.nodes.size());
        has_routes_ = plan.steps.size() > 1;
    }

    /// Both return the first leg.
    Index create(Run& run, Index type, Tick born) {
        const Index step = has_routes_ ? run.plan->types[type].first_step : 0;
        return add(run, {born, ++run.last_id, none, step}, type, no_time, [&](const Step& next) {
            Durations& drawn = run.durations[next.stream];
            return drawn.has_next() ? drawn.next() : read_duration(run, run.plan->step_times[next.formula]);
        });
    }

    Index take_from_pool(Run& run, Index e) {
        const Entity& entity = run.entities[e];
        return add(run, {entity.born, entity.id, e, entity.step}, entity.type, entity.step_time,
                   [&](const Step& next) { return time_of_step(run, e, next); });
    }

    /// Brings the entity in the pool up to date with the leg.
    Index put_in_pool(Run& run, Index leg) const {
        const Traveller& traveller = all[legs[leg].traveller];
        const Index e = traveller.entity == none ? run.allocate() : traveller.entity;
        Entity& entity = run.entities[e];
        entity.id = traveller.id;
        entity.born = traveller.born;
        entity.type = legs[leg].type;
        entity.step_time = legs[leg].work;
        entity.step = leg + traveller.step_offset;
        if (traveller.entity == none)
            for (const Step* step = &run.plan->steps[entity.step]; step->node != none; ++step)
                if (++leg; step->slot != none)
                    run.slot(e, step->slot) = std::bit_cast<double>(legs[leg].work);
        return e;
    }

    std::int64_t id_of(Index leg) const { return all[legs[leg].traveller].id; }

    Scratch<Leg> legs;
    Scratch<Traveller> all;

private:
    /// The traveller's `step_offset` comes in as its next step.
    template <class Draw>
    Index add(const Run& run, Traveller traveller, Index type, Tick work, Draw draw) {
        const auto first = static_cast<Index>(legs.size());
        const Index number = count_++;
        const Index next_step = traveller.step_offset;
        traveller.step_offset -= first;
        all.push_back(traveller);
        legs.push_back({0, work, none, none, number, type});
        if (!has_routes_)
            return first;
        for (const Step* step = &run.plan->steps[next_step]; step->node != none; ++step)
            legs.push_back({0, step->slot == none ? step->time : draw(*step), step->node, none, number, type});
        legs.push_back({0, no_time, way_out_, none, number, type});
        return first;
    }

    Index count_ = 0;
    Index way_out_ = 0;
    bool has_routes_ = false;
};

} // namespace takt::inline core
