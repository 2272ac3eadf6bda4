#include "engine/fit/families.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/minima.hpp>

#include <numbers>
#include <numeric>

namespace takt {
namespace {

using Values = std::span<const double>;
namespace policies = boost::math::policies;
/// Extreme data gives an infinite or undefined figure, which drops the family, in place of an exception.
using Lenient = policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>,
                                 policies::domain_error<policies::ignore_error>,
                                 policies::evaluation_error<policies::ignore_error>>;

template <class Term>
double mean_of(Values values, const Term& term) {
    double sum = 0;
    for (const double value : values)
        sum += term(value);
    return sum / static_cast<double>(values.size());
}

/// Where between two bounds a function with one peak is highest.
double peak(const std::function<double(double)>& height, double low, double high) {
    return boost::math::tools::brent_find_minima([&](double x) { return -height(x); }, low, high, 24).first;
}

/// Fills in what follows from the logarithm of the density.
Curve completed(Curve curve, Values values, const std::function<double(double)>& log_density) {
    curve.log_likelihood = mean_of(values, log_density) * static_cast<double>(values.size());
    curve.density = [log_density](double x) {
        const double density = std::exp(log_density(x));
        return std::isfinite(density) ? density : 0;
    };
    return curve;
}

Curve normal_curve(Values values) {
    const double mean = mean_of(values, std::identity());
    const double sd = std::sqrt(mean_of(values, [=](double x) { return (x - mean) * (x - mean); }));
    const double width = sd * std::numbers::sqrt2;
    const double log_height = -std::log(width * std::sqrt(std::numbers::pi));
    return completed({.family = "normal",
                      .arguments = {{mean}, {sd}},
                      .share_below = [=](double x) { return std::erfc((mean - x) / width) / 2; },
                      .quantile = [=](double p) { return mean - width * boost::math::erfc_inv(2 * p, Lenient()); }},
                     values, [=](double x) { return log_height - std::pow((x - mean) / width, 2); });
}

Curve lognormal_curve(Values logs) {
    const Curve normal = normal_curve(logs);
    const double variance = std::pow(normal.arguments[1].value, 2);
    const double mean = std::exp(normal.arguments[0].value + variance / 2);
    return {.family = "lognormal",
            .arguments = {{mean}, {mean * std::sqrt(std::expm1(variance))}},
            .log_likelihood = normal.log_likelihood - normal.arguments[0].value * static_cast<double>(logs.size()),
            .density = [normal](double x) { return x > 0 ? normal.density(std::log(x)) / x : 0; },
            .share_below = [normal](double x) { return x > 0 ? normal.share_below(std::log(x)) : 0; },
            .quantile = [normal](double p) { return std::exp(normal.quantile(p)); }};
}

Curve gamma_with(Values values, double mean, double shape) {
    const double rate = shape / mean;
    const double log_height = shape * std::log(rate) - boost::math::lgamma(shape, Lenient());
    return completed(
        {.family = "gamma",
         .arguments = {{mean}, {shape, false}},
         .share_below = [=](double x) { return boost::math::gamma_p(shape, std::max(x, 0.0) * rate, Lenient()); },
         .quantile = [=](double p) { return boost::math::gamma_p_inv(shape, p, Lenient()) / rate; }},
        values, [=](double x) { return log_height + (shape - 1) * std::log(x) - rate * x; });
}

Curve exponential_curve(Values values) {
    Curve curve = gamma_with(values, mean_of(values, std::identity()), 1);
    curve.family = "exponential";
    curve.arguments.pop_back();
    return curve;
}

Curve gamma_curve(Values values, Values logs) {
    const double mean = mean_of(values, std::identity());
    const double spread = std::log(mean) - mean_of(logs, std::identity());
    const auto likelihood = [=](double log_shape) {
        const double shape = std::exp(log_shape);
        return shape * (log_shape - 1 - spread) - boost::math::lgamma(shape, Lenient());
    };
    return gamma_with(values, mean, std::exp(peak(likelihood, -7, 14)));
}

Curve weibull_curve(Values values, Values logs) {
    // Relative to the largest value, no power overflows.
    const double top = logs.back();
    const double mean_log = mean_of(logs, std::identity()) - top;
    const auto mean_power = [&](double shape) {
        return mean_of(logs, [=](double x) { return std::exp(shape * (x - top)); });
    };
    const auto likelihood = [&](double log_shape) {
        const double shape = std::exp(log_shape);
        return log_shape - std::log(mean_power(shape)) + shape * mean_log;
    };
    const double shape = std::exp(peak(likelihood, -5, 9));
    const double scale = values.back() * std::pow(mean_power(shape), 1 / shape);
    return completed({.family = "weibull",
                      .arguments = {{scale}, {shape, false}},
                      .share_below = [=](double x) { return -std::expm1(-std::pow(std::max(x, 0.0) / scale, shape)); },
                      .quantile = [=](double p) { return scale * std::pow(-std::log1p(-p), 1 / shape); }},
                     values, [=](double x) {
                         return std::log(shape / scale) + (shape - 1) * std::log(x / scale) -
                                std::pow(x / scale, shape);
                     });
}

Curve uniform_curve(Values values) {
    const double low = values.front();
    const double high = values.back();
    return completed({.family = "uniform",
                      .arguments = {{low}, {high}},
                      .share_below = [=](double x) { return std::clamp((x - low) / (high - low), 0.0, 1.0); },
                      .quantile = [=](double p) { return low + p * (high - low); }},
                     values, [=](double x) { return std::log(x < low || x > high ? 0 : 1 / (high - low)); });
}

struct Apex {
    double mode = 0;
    double log_likelihood = -std::numeric_limits<double>::infinity();
};

/// Between given ends, the likeliest mode of a triangle is one of the values, so one pass tries them all.
Apex likeliest_apex(Values values, double low, double high) {
    const auto count = static_cast<double>(values.size());
    double rising = 0;
    double falling = count * mean_of(values, [=](double x) { return std::log(high - x); });
    double before = 0;
    Apex best;
    for (const double mode : values) {
        const double left = std::log(mode - low);
        const double right = std::log(high - mode);
        const double sum = rising - before * left + falling - (count - before) * right - count * std::log(high - low);
        if (sum > best.log_likelihood)
            best = {mode, sum};
        rising += left;
        falling -= right;
        ++before;
    }
    return best;
}

/// The logarithm of how far beyond the values an end of the triangle best lies. The likelihood has a second, false
/// peak where that end meets the mode, so the true one is first looked for coarsely.
double likeliest_margin(const std::function<double(double)>& likelihood) {
    const double near = std::ranges::max({-13.0, -9.0, -7.0, -5.5, -4.0, -3.0, -2.0, -1.0}, {}, likelihood);
    return peak(likelihood, near - 1, near + 1);
}

Curve triangular_curve(Values values) {
    // The search passes over the values some hundred times. Evenly spaced ranks of a long sample place a triangle as
    // well.
    const std::size_t ranks = std::min<std::size_t>(values.size(), 5000);
    std::vector<double> some(ranks);
    for (std::size_t n = 0; n < ranks; ++n)
        some[n] = values[n * (values.size() - 1) / (ranks - 1)];
    const double range = values.back() - values.front();
    // Values that are all positive are likely to be durations, so the triangle must not reach below 0.
    const double room = values.front() > 0 ? std::min(values.front(), range) : range;
    const auto low_end = [&](double margin) { return values.front() - room * std::exp(margin); };
    const auto high_end = [&](double margin) { return values.back() + range * std::exp(margin); };
    double low = 0;
    double high = high_end(-4);
    for (int round = 0; round < 3; ++round) {
        low =
            low_end(likeliest_margin([&](double m) { return likeliest_apex(some, low_end(m), high).log_likelihood; }));
        high =
            high_end(likeliest_margin([&](double m) { return likeliest_apex(some, low, high_end(m)).log_likelihood; }));
    }
    const double mode = likeliest_apex(some, low, high).mode;
    const double left = (high - low) * (mode - low);
    const double right = (high - low) * (high - mode);
    const auto share_below = [=](double x) {
        x = std::clamp(x, low, high);
        return x < mode ? (x - low) * (x - low) / left : 1 - (high - x) * (high - x) / right;
    };
    const auto quantile = [=](double p) {
        return p < share_below(mode) ? low + std::sqrt(p * left) : high - std::sqrt((1 - p) * right);
    };
    return completed({"triangular", {{low}, {mode}, {high}}, 0, {}, share_below, quantile}, values,
                     [=](double x) { return std::log(2 * (x < mode ? (x - low) / left : (high - x) / right)); });
}

/// The humps are those of the two groups whose means lie farthest apart for their sizes.
double normal_humps_likelihood(Values values) {
    const auto count = static_cast<double>(values.size());
    const double mean = mean_of(values, std::identity());
    std::size_t split = 1;
    double most_explained = 0;
    double sum = 0;
    for (std::size_t n = 1; n < values.size(); ++n) {
        sum += values[n - 1] - mean;
        const double explained = sum * sum / (static_cast<double>(n) * (count - static_cast<double>(n)));
        if (explained > most_explained)
            std::tie(split, most_explained) = std::pair(n, explained);
    }
    const double low = mean_of(values.first(split), std::identity());
    const double high = mean_of(values.subspan(split), std::identity());
    const double share = static_cast<double>(split) / count;
    const double variance = mean_of(values, [=](double x) { return (x - mean) * (x - mean); }) - most_explained;
    const auto hump = [=](double x) {
        return std::exp(-x * x / (2 * variance)) / std::sqrt(2 * std::numbers::pi * variance);
    };
    return count *
           mean_of(values, [&](double x) { return std::log(share * hump(x - low) + (1 - share) * hump(x - high)); });
}

std::vector<double> logs_of(Values values) {
    std::vector<double> logs(values.size());
    std::ranges::transform(values, logs.begin(), [](double x) { return std::log(x); });
    return logs;
}

} // namespace

double two_humps_likelihood(Values values) {
    const double normal = normal_humps_likelihood(values);
    if (values.front() <= 0)
        return normal;
    const std::vector<double> logs = logs_of(values);
    return std::fmax(normal, normal_humps_likelihood(logs) - std::accumulate(logs.begin(), logs.end(), 0.0));
}

std::vector<Curve> likeliest_curves(Values values) {
    std::vector<Curve> curves{normal_curve(values), triangular_curve(values), uniform_curve(values)};
    if (values.front() > 0) {
        const std::vector<double> logs = logs_of(values);
        curves.insert(curves.end(), {exponential_curve(values), gamma_curve(values, logs), lognormal_curve(logs),
                                     weibull_curve(values, logs)});
    }
    std::erase_if(curves, [](const Curve& curve) {
        return !std::isfinite(curve.log_likelihood) || std::ranges::any_of(curve.arguments, [](const auto& argument) {
            return !std::isfinite(argument.value);
        });
    });
    return curves;
}

} // namespace takt
