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
        way_out_ = plan.size();
        has_routes_ = plan.steps.size() > 1;
    }

    /// Adds entities born at these times, and calls `depart` with each one's time and first leg.
    template <class NextType, class Depart>
    void create(Run& run, std::span<const Tick> times, NextType next_type, Depart depart) {
        auto number = static_cast<Index>(all.size());
        Traveller* traveller = all.extend(times.size());
        std::int64_t id = run.population.take_ids(std::ssize(times));
        Durations* const durations = run.draws.durations.data();
        // With the types drawn first, the processor sees sooner how long each route is.
        types_.clear();
        std::generate_n(types_.extend(times.size()), times.size(), next_type);
        for (const Index* drawn_type = types_.begin(); const Tick time : times) {
            const Index type = *drawn_type++;
            const Index step = has_routes_ ? run.plan->types[type].first_step : 0;
            const Index first = add_legs(run, number++, type, no_time, step, [&](const Step& next) {
                Durations& drawn = durations[next.stream];
                return drawn.has_next() ? drawn.next() : read_duration(run, run.plan->step_times[next.formula]);
            });
            *traveller++ = {time, ++id, none, step - first};
            depart(time, first);
        }
    }

    /// Returns its first leg.
    Index take_from_pool(Run& run, const Entity& entity) {
        const Index first = add_legs(run, static_cast<Index>(all.size()), entity.type, entity.step_time, entity.step,
                                     [&](const Step& next) { return time_of_step(run, entity, next); });
        all.push_back({entity.born, entity.id, entity.index, entity.step - first});
        return first;
    }

    /// Brings the entity in the pool up to date with the leg.
    Entity& put_in_pool(Run& run, Index leg) const {
        const Traveller& traveller = all[legs[leg].traveller];
        Entity& entity = traveller.entity == none ? run.entities.add() : run.entities[traveller.entity];
        entity.id = traveller.id;
        entity.born = traveller.born;
        entity.type = legs[leg].type;
        entity.step_time = legs[leg].work;
        entity.step = leg + traveller.step_offset;
        if (traveller.entity == none)
            for (const Step* step = &run.plan->steps[entity.step]; step->node != none; ++step)
                if (++leg; step->slot != none)
                    run.entities.slot(entity, step->slot) = std::bit_cast<double>(legs[leg].work);
        return entity;
    }

    std::int64_t id_of(Index leg) const { return all[legs[leg].traveller].id; }

    Scratch<Leg> legs;
    Scratch<Traveller> all;

private:
    template <class Draw>
    Index add_legs(const Run& run, Index traveller, Index type, Tick work, Index next_step, Draw draw) {
        const auto first = static_cast<Index>(legs.size());
        const auto add = [&](Index stop, Tick time_there) {
            Leg& leg = legs.append();
            leg.work = time_there;
            leg.stop = stop;
            leg.traveller = traveller;
            leg.type = type;
        };
        add(none, work);
        if (!has_routes_)
            return first;
        for (const Step* step = &run.plan->steps[next_step]; step->node != none; ++step)
            add(step->node, step->slot == none ? step->time : draw(*step));
        add(way_out_, no_time);
        return first;
    }

    Scratch<Index> types_;
    Index way_out_ = 0;
    bool has_routes_ = false;
};

} // namespace takt::inline core
