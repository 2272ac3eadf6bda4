#pragma once

#include "engine/expression/term.hpp"

#include <functional>
#include <optional>

// What can be said of a term without using up any of a run's draws.
namespace takt::inline core {

/// It is exact for draws, and for their sums and products. Anything else that draws is averaged over a fixed sample.
/// Throws ExpressionError.
double mean_of(const Term& term, const std::function<double(Reading)>& read);

struct Outcome {
    double value = 0;
    /// NaN if it depends on the entity or the run.
    double chance = 1;
};

/// The few values that a term can have; none if they cannot be listed.
std::vector<Outcome> outcomes_of(const Term& term);

/// NaN if it depends on the entity or the run.
double chance_that(const Term& condition);

} // namespace takt::inline core
