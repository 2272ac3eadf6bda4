#include "engine/blocks/generator/generator.hpp"

#include "engine/model/limits.hpp"
#include "engine/moves/routes.hpp"
#include "engine/plan/graph.hpp"

namespace takt::inline core {

void Generator::begin(Run& run) {
    using enum GeneratorPlan::Timing;
    const GeneratorPlan& own = own_plan();
    start_ = own.start ? read_duration(run, own.start) : 0;
    stop = own.stop ? read_duration(run, own.stop) : never;
    left_to_make = own.count ? read_count(run, own.count) : unlimited;
    lot_ = std::max<std::int64_t>(read_count(run, own.lot), 1);
    if (own.file) {
        const std::vector<Tick>& times = own.file->times;
        row_ = static_cast<std::size_t>(std::ranges::lower_bound(times, start_) - times.begin());
        left_to_make = std::min(left_to_make, static_cast<std::int64_t>(times.size() - row_));
    }
    if (left_to_make == 0 || own.timing == to_order)
        return;
    if (own.timing != on_demand)
        plan_arrival(run, own.arrives_at_start ? start_ : following_arrival(run));
    const bool must_be_started = own.timing == rate || own.timing == on_demand;
    run.timers.set_for_node(Timer::supply_change, index, must_be_started ? std::min(start_, stop) : stop);
}

void Generator::on_own_timer(Run& run, const Timer& timer) {
    timer.kind() == Timer::arrival ? arrive(run) : start_or_stop(run);
}

/// Each entity is offered once the next has been created or planned, so that the last is free to move at once.
[[gnu::flatten]] void Generator::arrive(Run& run) {
    const GeneratorPlan& own = own_plan();
    Index last = none;
    Tick next = run.now;
    for (std::int64_t arrivals = 0; next == run.now && left_to_make > 0; ++arrivals) {
        if (arrivals > limits::entities) [[unlikely]]
            run.fault(index, "no time passes between its arrivals");
        const std::int64_t group = own.group.is_constant() ? static_cast<std::int64_t>(std::min(own.group.value, 1e18))
                                                           : read_count(run, own.group);
        for (std::int64_t more = std::min(group, left_to_make); more > 0; --more) {
            if (last != none) {
                run.agenda.hold();
                offer(run, run.entities[last]);
            }
            Entity& entity = make_draft(run);
            create(run, entity);
            last = entity.index;
        }
        next = following_arrival(run);
    }
    plan_arrival(run, next);
    if (last != none)
        offer(run, run.entities[last]);
}

/// The time of the arrival after this one.
Tick Generator::following_arrival(Run& run) {
    const GeneratorPlan& own = own_plan();
    if (own.timing == GeneratorPlan::Timing::interval)
        return run.now + read_duration(run, own.interval);
    if (own.timing == GeneratorPlan::Timing::file)
        return left_to_make == 0 ? never : own.file->spread_until.empty() ? own.file->times[row_] : spread_arrival(run);
    exposure_ = unit_exponential(run.draws.streams[own.arrival_stream]);
    rate_ = 0;
    run.agenda.review(*this);
    return never;
}

/// The earliest of those that are still to come in its interval, each at a random time.
[[gnu::noinline]] Tick Generator::spread_arrival(Run& run) const {
    const Arrivals& file = *own_plan().file;
    if (row_ < file.waited.size())
        return 0;
    const auto row = file.times.begin() + static_cast<std::ptrdiff_t>(row_);
    const auto to_come = static_cast<double>(std::upper_bound(row, file.times.end(), *row) - row);
    const Tick from = std::max(*row, run.now);
    const Tick left = *std::ranges::upper_bound(file.spread_until, *row) - 1 - from;
    const double share = -std::expm1(-unit_exponential(run.draws.streams[own_plan().arrival_stream]) / to_come);
    return from + std::min(static_cast<Tick>(share * static_cast<double>(left)), left);
}

/// A rate counts only as it stands at the end of an instant.
bool Generator::follow(Run& run) {
    run.agenda.review(*this);
    return false;
}

/// The next arrival comes when the integral of the rate reaches an exponential draw, so no short peak is missed.
void Generator::review(Run& run) {
    const double rate = own_plan().rate && is_supplying(run) ? read_weight(run, own_plan().rate) : 0;
    if (rate == rate_)
        return;
    exposure_ = std::max(0.0, exposure_ - rate_ * to_units(run.now - exposed_));
    exposed_ = run.now;
    rate_ = rate;
    plan_arrival(run, rate > 0 ? run.now + std::max(to_ticks(exposure_ / rate), Tick{1}) : never);
}

void Generator::start_or_stop(Run& run) {
    run.timers.set_for_node(Timer::supply_change, index, run.now < stop ? stop : never);
    if (own_plan().timing == GeneratorPlan::Timing::rate)
        run.agenda.review(*this);
    if (draft_ != none) {
        Entity& draft = run.entities[std::exchange(draft_, none)];
        ready.remove(run.entities, draft);
        run.entities.remove(draft);
        for (const Index chooser : choosers_for(*run.plan, index))
            for (const Index target : (*run.plan)[chooser].targets)
                run.agenda.review(run.nodes[target]);
    }
    if (own_plan().timing == GeneratorPlan::Timing::on_demand)
        offer_draft(run);
}

[[gnu::noinline]] void Generator::create_and_move(Run& run, Entity& draft, Way way) {
    draft_ = none;
    create(run, draft);
    run.agenda.hold();
    NodeOf::move(run, draft, way);
    offer_draft(run);
}

void Generator::create_for_order(Run& run, Index type, double quantity, OrderMark order) {
    Entity& entity = make_draft(run, type);
    run.entities.slot(entity, own_plan().quantity_slot) = quantity;
    mark_with_order(run, entity, order);
    create(run, entity);
    run.agenda.hold();
    offer(run, entity);
}

void Generator::offer_draft(Run& run) {
    if (!is_supplying(run))
        return;
    Entity& draft = make_draft(run);
    draft_ = draft.index;
    draft.since = never;
    bind_link(run, draft);
    run.agenda.hold();
    go_or_wait(run, draft, [&] { line_up(run, draft); });
}

/// An entity with all that its type and its row give it, but as yet no id.
Entity& Generator::make_draft(Run& run, Index ordered_type) {
    const GeneratorPlan& own = own_plan();
    const Index named = own.file_types.empty() ? ordered_type : own.file_types[own.file->types[row_]];
    const Index type = named != 0 ? named : next_type(run);
    const TypePlan& of_type = run.plan->types[type];
    Entity& entity = run.entities.add();
    entity.id = Entity::draft;
    entity.node = index;
    entity.type = type;
    entity.step = of_type.first_step;
    // The type's expressions may read the row, and the row has the last word.
    if (!of_type.properties.empty()) {
        if (own.file)
            copy_row(run, entity);
        apply(run, of_type.properties, entity);
    }
    if (own.file) {
        copy_row(run, entity);
        ++row_;
    }
    if (own.start_step && !own.starts_after_set) [[unlikely]]
        start_at_step(run, entity, own.start_step);
    if (!run.plan->step_times.empty() && !run.plan->steps[entity.step].is_flexible)
        for (const Step* step = &run.plan->steps[entity.step]; step->node != none; ++step)
            if (!step->deferred)
                time_of_step(run, entity, *step);
    return entity;
}

[[gnu::noinline]] Index Generator::pick_by_changing_weights(Run& run) {
    const GeneratorPlan& own = own_plan();
    const Index chosen = pick_by_weight(run.draws.streams[own.type_stream], own.weights.size(),
                                        [&](std::size_t n) { return read_weight(run, own.weights[n]); });
    if (chosen == none)
        run.fault(index, "the weights of all its types are 0");
    return chosen;
}

[[gnu::noinline]] void Generator::copy_row(Run& run, Entity& entity) const {
    const GeneratorPlan& own = own_plan();
    const Arrivals& file = *own.file;
    run.entities.slot(entity, run.plan->slots.file_row) =
        std::bit_cast<double>(FileRow{own.file_number, static_cast<int>(row_)});
    if (row_ < file.waited.size())
        run.entities.slot(entity, run.plan->slots.earlier_wait) = std::bit_cast<double>(file.waited[row_]);
    if (!file.priorities.empty() && !std::isnan(file.priorities[row_]))
        entity.priority = file.priorities[row_];
    for (const GeneratorPlan::Column& column : own.columns)
        if (const double cell = column.cells->values[row_]; !std::isnan(cell))
            run.entities.slot(entity, column.slot) =
                column.texts.empty() ? cell : text_value(column.texts[static_cast<std::size_t>(cell)]);
    if (!file.route_starts.empty())
        entity.step = static_cast<Index>(own.first_step + file.route_starts[row_] + row_);
}

void Generator::create(Run& run, Entity& draft) {
    if (--left_to_make == 0)
        run.timers.cancel_for_node(Timer::supply_change, index);
    run.population.add(draft, run.now);
    inside.add(1, run.now);
    admit(run, draft);
    if (own_plan().starts_after_set) [[unlikely]]
        start_at_step(run, draft, own_plan().start_step);
    run.note(TraceEvent::Kind::created, index, &draft);
}

} // namespace takt::inline core
