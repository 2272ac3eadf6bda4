#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

using Supply = GeneratorPlan::Supply;

bool is_supplying(const Run& run, const GeneratorState& state) {
    return state.start <= run.now && state.has_more(run.now);
}

[[gnu::noinline]] void copy_row(Run& run, Index generator, std::size_t row, Index e) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    const Arrivals& file = *plan.file;
    run.slot(e, run.plan->row_slot) =
        std::bit_cast<double>(FileRow{static_cast<int>(generator), static_cast<int>(row)});
    if (!file.priorities.empty() && !std::isnan(file.priorities[row]))
        run.entities[e].priority = file.priorities[row];
    for (const GeneratorPlan::Column& column : plan.columns)
        if (const double cell = column.cells->values[row]; !std::isnan(cell))
            run.slot(e, column.slot) =
                column.texts.empty() ? cell : text_value(column.texts[static_cast<std::size_t>(cell)]);
    if (!file.route_starts.empty())
        run.entities[e].step = static_cast<Index>(plan.first_step + file.route_starts[row] + row);
}

/// An entity with all that its type and its row give it, but as yet no id.
Index draft_entity(Run& run, Index generator) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    const std::size_t row = run.generators[generator].row;
    const Index named = plan.file_types.empty() ? 0 : plan.file_types[plan.file->types[row]];
    const Index type = named != 0 ? named : next_type(run, generator);
    const TypePlan& kind = run.plan->types[type];
    const Index e = run.allocate();
    Entity& entity = run.entities[e];
    entity.id = Entity::draft;
    entity.node = plan.node;
    entity.type = type;
    entity.step = kind.first_step;
    // The type's expressions may read the row, and the row has the last word.
    if (plan.file && !kind.properties.empty())
        copy_row(run, generator, row, e);
    if (!kind.properties.empty())
        apply(run, kind.properties, e);
    if (plan.file)
        copy_row(run, generator, run.generators[generator].row++, e);
    if (!run.plan->step_times.empty())
        for (const Step* step = &run.plan->steps[entity.step]; step->node != none; ++step)
            if (!step->deferred)
                time_of_step(run, e, *step);
    return e;
}

void create_entity(Run& run, Index generator, Index e) {
    GeneratorState& state = run.generators[generator];
    const Index n = run.plan->generators[generator].node;
    if (--state.left_to_make == 0)
        run.cancel(state.bell_timer);
    run.entities[e].born = run.now;
    enrol(run, e);
    ++run.census.created;
    run.families.add(1, run.now);
    admit(run, n, e);
    run.note(TraceEvent::Kind::created, n, e);
}

/// The time of the arrival after this one.
Tick following_arrival(Run& run, Index generator) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    GeneratorState& state = run.generators[generator];
    if (plan.supply == Supply::interval)
        return run.now + read_duration(run, plan.interval);
    if (plan.supply == Supply::file)
        return state.left_to_make > 0 ? plan.file->times[state.row] : never;
    state.exposure = unit_exponential(run.streams[plan.arrival_stream]);
    state.rate = 0;
    run.outdated_rates.push_back(generator);
    return never;
}

} // namespace

void plan_arrival(Run& run, Index generator, Tick time) {
    GeneratorState& state = run.generators[generator];
    state.next_arrival = time;
    state.arrival_timer =
        time < state.stop && state.left_to_make > 0 ? run.set_timer(time, Timer::arrival, generator) : 0;
}

Index next_type(Run& run, Index generator) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    GeneratorState& state = run.generators[generator];
    if (plan.weights.empty())
        return plan.types[0];
    if (state.left_in_lot-- == 0) {
        Stream& stream = run.streams[plan.type_stream];
        const Index chosen = !plan.weight_sums.empty()
                                 ? pick_by_sums(stream, plan.weight_sums)
                                 : pick_by_weight(stream, plan.weights.size(),
                                                  [&](std::size_t n) { return read_weight(run, plan.weights[n]); });
        if (chosen == none)
            run.fault(plan.node, "the weights of all its types are 0");
        state.type = plan.types[chosen];
        state.left_in_lot = state.lot - 1;
    }
    return state.type;
}

void start_generator(Run& run, Index generator) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    GeneratorState& state = run.generators[generator];
    state.start = plan.start ? read_duration(run, plan.start) : 0;
    state.stop = plan.stop ? read_duration(run, plan.stop) : never;
    state.left_to_make = plan.count ? read_count(run, plan.count) : unlimited;
    state.lot = std::max<std::int64_t>(read_count(run, plan.lot), 1);
    if (plan.file) {
        const std::vector<Tick>& times = plan.file->times;
        state.row = static_cast<std::size_t>(std::ranges::lower_bound(times, state.start) - times.begin());
        state.left_to_make = std::min(state.left_to_make, static_cast<std::int64_t>(times.size() - state.row));
    }
    if (state.left_to_make == 0)
        return;
    if (plan.supply != Supply::on_demand)
        plan_arrival(run, generator, plan.arrives_at_start ? state.start : following_arrival(run, generator));
    const bool rings_at_start = plan.supply == Supply::rate || plan.supply == Supply::on_demand;
    state.bell_timer =
        run.set_timer(rings_at_start ? std::min(state.start, state.stop) : state.stop, Timer::bell, generator);
}

void on_arrival(Run& run, Index generator) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    GeneratorState& state = run.generators[generator];
    Tick next = run.now;
    for (std::int64_t arrivals = 0; next == run.now && state.left_to_make > 0; ++arrivals) {
        if (arrivals > limits::entities) [[unlikely]]
            run.fault(plan.node, "no time passes between its arrivals");
        const std::int64_t group = plan.group.is_constant()
                                       ? static_cast<std::int64_t>(std::min(plan.group.value(), 1e18))
                                       : read_count(run, plan.group);
        for (std::int64_t left = std::min(group, state.left_to_make); left > 0; --left) {
            const Index e = draft_entity(run, generator);
            create_entity(run, generator, e);
            offer(run, plan.node, e);
        }
        next = following_arrival(run, generator);
    }
    plan_arrival(run, generator, next);
}

[[gnu::noinline]] void on_bell(Run& run, Index generator) {
    const GeneratorPlan& plan = run.plan->generators[generator];
    GeneratorState& state = run.generators[generator];
    state.bell_timer = run.now < state.stop ? run.set_timer(state.stop, Timer::bell, generator) : 0;
    if (plan.supply == Supply::rate)
        run.outdated_rates.push_back(generator);
    if (state.draft != none) {
        run.nodes[plan.node].ready.remove(run.entities, state.draft);
        run.release(std::exchange(state.draft, none));
        run.review_for(plan.node);
    }
    if (plan.supply == Supply::on_demand)
        prepare_draft(run, generator);
}

[[gnu::noinline]] void prepare_draft(Run& run, Index generator) {
    if (!is_supplying(run, run.generators[generator]))
        return;
    const Index e = draft_entity(run, generator);
    run.generators[generator].draft = e;
    offer(run, run.plan->generators[generator].node, e);
}

[[gnu::noinline]] void create_on_demand(Run& run, Index generator) {
    create_entity(run, generator, std::exchange(run.generators[generator].draft, none));
}

/// The next arrival comes when the integral of the rate reaches an exponential draw, so no short peak is missed.
[[gnu::noinline]] void follow_rate(Run& run, Index generator) {
    GeneratorState& state = run.generators[generator];
    const double rate = is_supplying(run, state) ? read_weight(run, run.plan->generators[generator].rate) : 0;
    if (rate == state.rate)
        return;
    state.exposure = std::max(0.0, state.exposure - state.rate * to_units(run.now - state.exposed));
    state.exposed = run.now;
    state.rate = rate;
    run.cancel(state.arrival_timer);
    if (rate > 0)
        plan_arrival(run, generator, run.now + std::max(to_ticks(state.exposure / rate), Tick{1}));
}

} // namespace takt::inline core
