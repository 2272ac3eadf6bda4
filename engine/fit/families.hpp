#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace takt {

/// The member of a family of distributions under which some values are most likely.
struct Curve {
    struct Argument {
        double value;
        /// Whether it has the unit of the values, unlike a shape.
        bool scales = true;
    };

    /// The function of the expression language, and its arguments.
    std::string_view family;
    std::vector<Argument> arguments;
    double log_likelihood = 0;
    /// Of any number.
    std::function<double(double)> density;
    std::function<double(double)> share_below;
    /// Of a share strictly between 0 and 1.
    std::function<double(double)> quantile;
};

/// One for each family that can give these values, which ascend and are not all equal.
std::vector<Curve> likeliest_curves(std::span<const double> values);

/// The log-likelihood of the same values under two equally wide normal or lognormal humps, which take four arguments.
double two_humps_likelihood(std::span<const double> values);

} // namespace takt
