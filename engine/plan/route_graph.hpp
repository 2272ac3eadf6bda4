#pragma once

#include "engine/plan/plan.hpp"

// Where routes may lead. Steps are numbered as in Plan::steps, and the end of a route counts as one.
namespace takt::inline core {

/// Visits the nodes at which the step can be done.
void for_each_stop(const Plan& plan, Index step, const auto& visit) {
    if (plan.steps[step].has_alternatives)
        for (const StepOption& option : plan.step_rules[step].options)
            visit(option.node);
    else if (plan.steps[step].node != none)
        visit(plan.steps[step].node);
}

/// Visits as an Onward each step that an entity may take if it gets as far as `first`.
void for_each_step_from(const Plan& plan, Onward first, const auto& visit) {
    for (; plan.steps[first.step].has_when; ++first.step) {
        const double chance = plan.step_rules[first.step].chance;
        visit(Onward{first.step, first.chance * chance});
        first.chance *= 1 - chance;
    }
    visit(first);
}

/// The same for an entity that has done this step.
void for_each_step_after(const Plan& plan, Index step, const auto& visit) {
    if (!plan.steps[step].has_next)
        return for_each_step_from(plan, {step + 1}, visit);
    const StepRules& rules = plan.step_rules[step];
    for (const Onward& jump : rules.jumps)
        for_each_step_from(plan, jump, visit);
    for (Index any = step + 1 - plan.steps[step].number; rules.jumps.empty() && any <= rules.end; ++any)
        visit(Onward{any, unset});
}

} // namespace takt::inline core
