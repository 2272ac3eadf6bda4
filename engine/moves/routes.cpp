#include "engine/moves/routes.hpp"

#include "engine/moves/assignments.hpp"

#include <algorithm>

namespace takt::inline core {
namespace {

Index start_of_route(const Plan& plan, Index step) {
    return step + 1 - plan.steps[step].number;
}

Index end_of_route(const Plan& plan, Index step) {
    if (plan.steps[step].is_flexible)
        return plan.step_rules[step].end;
    while (plan.steps[step].node != none)
        ++step;
    return step;
}

/// The step of the entity's route that the formula gives the number of. `known` is any step of that route.
Index numbered_step(Run& run, const Entity& entity, Index known, const Formula& formula) {
    const Index start = start_of_route(*run.plan, known);
    const Index steps = end_of_route(*run.plan, known) - start;
    const double number = read_number(run, formula, entity);
    if (number < 1 || number > steps + 1 || !is_nearly_whole(number)) [[unlikely]]
        refuse_value(run, formula, &entity, no_such_step(number, steps));
    return start + static_cast<Index>(to_count(number)) - 1;
}

Tick time_of_visit(Run& run, const Entity& entity, const Step& step) {
    if (!step.is_flexible || step.formula == none)
        return time_of_step(run, entity, step);
    if (step.stream != none && run.draws.durations[step.stream].has_next())
        return run.draws.durations[step.stream].next();
    return read_duration(run, run.plan->step_times[step.formula], entity);
}

void note_present_step(Run& run, const Entity& entity, Index step) {
    run.entities.slot(entity, run.plan->slots.present_step) = step;
}

} // namespace

void settle_next_step(Run& run, Entity& entity) {
    const Plan& plan = *run.plan;
    if (!plan.steps[entity.step].is_flexible || std::exchange(entity.is_settled, true))
        return;
    Index step = entity.step;
    // An entity that has been started along its route has not done the step before.
    if (plan.steps[step - 1].has_next && present_step(run, entity) != none)
        step = numbered_step(run, entity, step, plan.step_rules[step - 1].next);
    while (plan.steps[step].has_when && read_number(run, plan.step_rules[step].when, entity) == 0)
        ++step;
    entity.step = step;
}

void begin_known_step(Run& run, Entity& entity, Index node) {
    const Step& step = run.plan->steps[entity.step];
    entity.is_settled = false;
    note_present_step(run, entity, entity.step);
    if (!step.has_sets && !step.has_alternatives) {
        entity.step_time = time_of_visit(run, entity, step);
        return;
    }
    const StepOption& option = *std::ranges::find(run.plan->step_rules[entity.step].options, node, &StepOption::node);
    // For the `set`, the entity has just entered, and this step is still among those ahead.
    entity.entered = run.now;
    entity.step_time = no_time;
    entity.is_in_step = false;
    apply(run, option.sets, entity);
    entity.step_time = option.time ? read_duration(run, option.time, entity) : no_time;
}

void start_at_step(Run& run, Entity& entity, const Formula& number) {
    entity.step = numbered_step(run, entity, entity.step, number);
}

void catch_up(Run& run, Entity& member, const Entity& carrier) {
    const Plan& plan = *run.plan;
    if (plan.slots.place != none)
        run.entities.slot(member, plan.slots.place) = run.entities.slot(carrier, plan.slots.place);
    if (const Batch& batch = run.batches.of(carrier); batch.has_taken_steps) {
        const bool knows_steps = plan.slots.present_step != none;
        const std::int64_t reached = knows_steps ? present_step(run, carrier) : carrier.step - 1;
        const Index end = end_of_route(plan, member.step);
        const auto present = static_cast<Index>(
            std::clamp<std::int64_t>(member.step + reached - batch.first_step, start_of_route(plan, member.step), end));
        const Step& step = plan.steps[present];
        member.step = std::min(present + 1, end);
        member.is_settled = present == end;
        member.is_in_step = present != end;
        if (knows_steps && member.is_in_step)
            note_present_step(run, member, present);
        member.step_time = !member.is_in_step || !carrier.is_in_step ? no_time
                           : step.has_alternatives                   ? carrier.step_time
                                                                     : time_of_visit(run, member, step);
        if (member.is_batch())
            run.batches.of(member).has_taken_steps = true;
    }
    if (!carrier.is_in_step) {
        member.is_in_step = false;
        member.step_time = no_time;
    }
}

} // namespace takt::inline core
