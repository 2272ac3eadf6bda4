#pragma once

#include "engine/fit/families.hpp"
#include "engine/fit/observations.hpp"

namespace takt {

inline constexpr std::size_t fewest_observations = 5;

struct Fit {
    Curve curve;
    /// For a field of a model. It carries the unit of the observations, if they have one.
    std::string expression;
    /// The Bayesian information criterion. Less is better; a further argument has to earn its place.
    double criterion = 0;
    /// Kolmogorov-Smirnov: the largest gap between the shares of the values and of the curve below any point.
    double distance = 0;
    /// Whether that gap is too small to matter, or chance explains it and the values do not have two humps.
    bool close = false;
};

struct Fits {
    /// The best first.
    std::vector<Fit> ranked;
    /// An expression that follows the values themselves.
    std::string own_distribution;
    /// A sentence that says what to use.
    std::string verdict;

    /// The best that is close; null if none is.
    const Fit* recommended() const;
};

/// Throws InputError if there are too few values or all are equal.
Fits fit_distributions(const Observations& observed);

} // namespace takt
