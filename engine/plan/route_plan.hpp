#pragma once

#include "engine/plan/formula.hpp"

#include <optional>

namespace takt::inline core {

/// A route is a run of steps that ends with one that has no node.
///
/// On a fixed route an entity takes each step once, so its times are drawn when it is created. A flexible route has a
/// `when`, `next`, `set` or `any`. Its times are drawn at each visit, and each of its steps has StepRules.
struct Step {
    /// Of the first alternative, if there are several.
    Index node = none;
    /// Into Plan::step_times, and on a fixed route the entity's slot that keeps the draw; none if `time` holds.
    Index formula = none;
    Index slot = none;
    /// The stream of a formula that is one plain draw.
    Index stream = none;
    /// Its position in the route, from 1.
    Index number = 1;
    /// It reads what the entity is given after its creation, so it is drawn when first needed.
    bool deferred : 1 = false;
    bool is_flexible : 1 = false;
    // Most steps have none of these, and are taken without a look at their rules.
    bool has_when : 1 = false;
    bool has_next : 1 = false;
    bool has_sets : 1 = false;
    bool has_alternatives : 1 = false;
    Tick time = no_time;
};

/// A block at which a step can be done.
struct StepOption {
    Index node = none;
    Formula time;
    std::vector<Assignment> sets;
    /// What its time counts for in `work_left`: this, or else the mean of a term that reads the entity or the run.
    Tick mean = 0;
    std::optional<Term> estimate;
};

/// A step that an entity may go on to, in Plan::steps.
struct Onward {
    Index step = 0;
    /// NaN if it depends on the entity or the run.
    double chance = 1;
};

struct StepRules {
    Formula when;
    Formula next;
    std::vector<StepOption> options;
    /// The step that ends its route.
    Index end = 0;
    /// The same for steps with the same alternatives, and unlike the number of any node.
    Index way = none;
    /// The work of this step and all later ones, but for those with an estimate; and the first of those.
    Tick sure_work = 0;
    Index first_estimated = none;
    /// That `when` holds.
    double chance = 1;
    /// Where `next` leads.
    std::vector<Onward> jumps;
};

/// Why a `next` or a `first_step` is wrong.
std::string no_such_step(double number, std::size_t steps);

} // namespace takt::inline core
