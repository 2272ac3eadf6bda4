#include "engine/random/distribution.hpp"

#include <boost/random/beta_distribution.hpp>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <boost/random/triangle_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace takt {
namespace {

using Arguments = std::span<const double>;

bool is_whole(double x) {
    return x == std::floor(x) && std::abs(x) <= 0x1p53;
}

double total_weight(Arguments pairs) {
    double total = 0;
    for (std::size_t n = 1; n < pairs.size(); n += 2)
        total += pairs[n];
    return total;
}

const char* discrete_fault(Arguments pairs) {
    for (std::size_t n = 1; n < pairs.size(); n += 2)
        if (!std::isfinite(pairs[n]) || pairs[n] < 0)
            return "a weight must be a number from 0 up";
    return total_weight(pairs) > 0 ? nullptr : "at least one weight must be above 0";
}

const char* empirical_fault(Arguments pairs) {
    for (std::size_t n = 2; n < pairs.size(); n += 2)
        if (pairs[n] < pairs[n - 2] || pairs[n + 1] < pairs[n - 1])
            return "values and cumulative shares must not fall";
    return pairs[1] >= 0 && pairs.back() == 1 ? nullptr : "the cumulative shares must lie from 0 to 1, and end with 1";
}

double between(Arguments ends, Stream& stream) {
    return ends[0] + (ends[1] - ends[0]) * stream.uniform();
}

/// With a copy of the stream, which stays in registers.
[[gnu::noinline, gnu::flatten]] void add_exponentials(Stream& stream, std::span<double> sums) {
    Stream own = stream;
    for (double& sum : sums)
        sum += unit_exponential(own);
    stream = own;
}

double draw_discrete(Arguments pairs, Stream& stream) {
    double rest = stream.uniform() * total_weight(pairs);
    double value = 0;
    for (std::size_t n = 0; n < pairs.size() && rest >= 0; n += 2) {
        if (pairs[n + 1] > 0)
            value = pairs[n];
        rest -= pairs[n + 1];
    }
    return value;
}

double draw_empirical(Arguments pairs, Stream& stream) {
    const double share = stream.uniform();
    std::size_t n = 0;
    while (share >= pairs[n + 1])
        n += 2;
    return n == 0 ? pairs[0]
                  : std::lerp(pairs[n - 2], pairs[n], (share - pairs[n - 1]) / (pairs[n + 1] - pairs[n - 1]));
}

double draw_normal(Arguments a, Stream& stream) {
    while (true)
        if (const double x = a[0] + a[1] * boost::random::normal_distribution<>()(stream); a.size() < 3 || x >= a[2])
            return x;
}

Range ends_of_beta(Arguments a) {
    return a.size() == 4 ? Range{a[2], a[3]} : Range{0, 1};
}

/// As the ratio of two gamma draws, by their logarithms, since with small shapes both would often be 0.
double draw_beta(Arguments a, Stream& stream) {
    const auto log_of_gamma = [&](double shape) {
        const double boosted = boost::random::gamma_distribution<>(shape + 1)(stream);
        return std::log(boosted) - unit_exponential(stream) / shape;
    };
    const double first = log_of_gamma(a[0]);
    const Range ends = ends_of_beta(a);
    return std::lerp(ends.low, ends.high, 1 / (1 + std::exp(log_of_gamma(a[1]) - first)));
}

Moments beta_moments(Arguments a) {
    const auto [low, high] = ends_of_beta(a);
    const double mean = a[0] / (a[0] + a[1]);
    return {std::lerp(low, high, mean), (high - low) * (high - low) * mean * (1 - mean) / (a[0] + a[1] + 1)};
}

Moments loglogistic_moments(Arguments a) {
    const double angle = std::numbers::pi / a[1];
    const double mean = a[0] * angle / std::sin(angle);
    return {mean, a[1] > 2 ? a[0] * a[0] * 2 * angle / std::sin(2 * angle) - mean * mean : Range().high};
}

Moments normal_moments(Arguments a) {
    if (a.size() < 3 || a[1] == 0)
        return {a[0], a[1] * a[1]};
    const double cut = (a[2] - a[0]) / a[1];
    const double hazard =
        std::exp(-cut * cut / 2) * std::sqrt(2 / std::numbers::pi) / std::erfc(cut / std::numbers::sqrt2);
    return {a[0] + a[1] * hazard, a[1] * a[1] * (1 + cut * hazard - hazard * hazard)};
}

Moments moments_of_pairs(Family family, Arguments pairs) {
    const double total = family == Family::discrete ? total_weight(pairs) : 1;
    double first = 0;
    double second = 0;
    for (std::size_t n = 0; n < pairs.size(); n += 2) {
        const bool is_point = family == Family::discrete || n == 0;
        const double from = is_point ? pairs[n] : pairs[n - 2];
        const double to = pairs[n];
        const double share = (is_point ? pairs[n + 1] : pairs[n + 1] - pairs[n - 1]) / total;
        first += share * (from + to) / 2;
        second += share * (from * from + from * to + to * to) / 3;
    }
    return {first, std::max(0.0, second - first * first)};
}

} // namespace

const char* Distribution::fault() const {
    const Arguments a = arguments;
    if (family != Family::discrete && !std::ranges::all_of(a, [](double x) { return std::isfinite(x); }))
        return "its arguments must be finite numbers";
    switch (family) {
    case Family::uniform: return a[0] <= a[1] ? nullptr : "the minimum must not exceed the maximum";
    case Family::exponential: return a[0] > 0 ? nullptr : "the mean must be above 0";
    case Family::erlang:
        return a[0] > 0 && a[1] >= 1 && is_whole(a[1]) ? nullptr
                                                       : "the mean must be above 0, and k a whole number from 1 up";
    case Family::gamma:
    case Family::weibull: return a[0] > 0 && a[1] > 0 ? nullptr : "both arguments must be above 0";
    case Family::lognormal: return a[0] > 0 && a[1] >= 0 ? nullptr : "the mean must be above 0, and sd not below";
    case Family::normal:
        if (a[1] < 0)
            return "sd must not be below 0";
        return a.size() < 3 || a[2] <= a[0] + 3 * a[1] ? nullptr : "the minimum lies more than 3 sd above the mean";
    case Family::triangular:
    case Family::pert: return a[0] <= a[1] && a[1] <= a[2] ? nullptr : "its arguments go in the order min, mode, max";
    case Family::beta:
        if (a[0] <= 0 || a[1] <= 0)
            return "both shapes must be above 0";
        return a.size() < 4 || a[2] <= a[3] ? nullptr : "the minimum must not exceed the maximum";
    case Family::loglogistic:
        return a[0] > 0 && a[1] > 1 ? nullptr
                                    : "the scale must be above 0, and the shape above 1, or the mean is endless";
    case Family::binomial:
        if (a[0] < 0 || !is_whole(a[0]))
            return "n must be a whole number from 0 up";
        return a[1] >= 0 && a[1] <= 1 ? nullptr : "a probability must lie from 0 to 1";
    case Family::geometric: return a[0] > 0 && a[0] <= 1 ? nullptr : "the probability must be above 0, and at most 1";
    case Family::poisson: return a[0] >= 0 && a[0] <= 1e15 ? nullptr : "the mean must lie from 0 to 1e15";
    case Family::integer:
        return is_whole(a[0]) && is_whole(a[1]) && a[0] <= a[1] ? nullptr
                                                                : "it takes two whole numbers, the lower first";
    case Family::chance: return a[0] >= 0 && a[0] <= 1 ? nullptr : "a probability must lie from 0 to 1";
    case Family::discrete: return discrete_fault(a);
    case Family::empirical: return empirical_fault(a);
    }
    return nullptr;
}

Range Distribution::range() const {
    const Arguments a = arguments;
    switch (family) {
    case Family::uniform:
    case Family::integer:
    case Family::triangular:
    case Family::pert: return {a.front(), a.back()};
    case Family::empirical: return {a.front(), a[a.size() - 2]};
    case Family::beta: return ends_of_beta(a);
    case Family::binomial: return {0, a[0]};
    case Family::chance: return {0, 1};
    case Family::normal: return a[1] == 0 ? Range{a[0], a[0]} : a.size() == 3 ? Range{.low = a[2]} : Range{};
    case Family::discrete: {
        Range range{Range().high, Range().low};
        for (std::size_t n = 0; n < a.size(); n += 2)
            if (a[n + 1] > 0)
                range = {std::min(range.low, a[n]), std::max(range.high, a[n])};
        return range;
    }
    default: return {.low = 0};
    }
}

Moments Distribution::moments() const {
    const Arguments a = arguments;
    const auto squared = [](double x) { return x * x; };
    switch (family) {
    case Family::uniform: return {(a[0] + a[1]) / 2, squared(a[1] - a[0]) / 12};
    case Family::exponential: return {a[0], squared(a[0])};
    case Family::erlang:
    case Family::gamma: return {a[0], squared(a[0]) / a[1]};
    case Family::lognormal: return {a[0], squared(a[1])};
    case Family::normal: return normal_moments(a);
    case Family::weibull: {
        const double mean = a[0] * std::tgamma(1 + 1 / a[1]);
        return {mean, squared(a[0]) * std::tgamma(1 + 2 / a[1]) - squared(mean)};
    }
    case Family::triangular:
        return {(a[0] + a[1] + a[2]) / 3, (squared(a[2] - a[0]) - (a[1] - a[0]) * (a[2] - a[1])) / 18};
    case Family::pert: {
        const double mean = (a[0] + 4 * a[1] + a[2]) / 6;
        return {mean, (mean - a[0]) * (a[2] - mean) / 7};
    }
    case Family::beta: return beta_moments(a);
    case Family::loglogistic: return loglogistic_moments(a);
    case Family::binomial: return {a[0] * a[1], a[0] * a[1] * (1 - a[1])};
    case Family::geometric: return {(1 - a[0]) / a[0], (1 - a[0]) / squared(a[0])};
    case Family::poisson: return {a[0], a[0]};
    case Family::integer: return {(a[0] + a[1]) / 2, (squared(a[1] - a[0] + 1) - 1) / 12};
    case Family::chance: return {a[0], a[0] * (1 - a[0])};
    default: return moments_of_pairs(family, a);
    }
}

double Distribution::draw(Stream& stream) const {
    namespace random = boost::random;
    const Arguments a = arguments;
    switch (family) {
    case Family::uniform: return between(a, stream);
    case Family::exponential: return a[0] * unit_exponential(stream);
    case Family::erlang:
    case Family::gamma: return a[0] / a[1] * random::gamma_distribution<>(a[1])(stream);
    case Family::lognormal: {
        const double variance = std::log1p(a[1] / a[0] * (a[1] / a[0]));
        return a[0] * std::exp(std::sqrt(variance) * random::normal_distribution<>()(stream) - variance / 2);
    }
    case Family::normal: return draw_normal(a, stream);
    case Family::weibull: return a[0] * std::pow(unit_exponential(stream), 1 / a[1]);
    case Family::triangular: return a[0] == a[2] ? a[0] : random::triangle_distribution<>(a[0], a[1], a[2])(stream);
    case Family::pert: {
        const double width = a[2] - a[0];
        if (width == 0)
            return a[0];
        const double lean = 4 * ((a[1] - a[0]) / width);
        return a[0] + width * random::beta_distribution<>(1 + lean, 5 - lean)(stream);
    }
    case Family::beta: return draw_beta(a, stream);
    case Family::loglogistic: {
        const double share = stream.uniform();
        return a[0] * std::pow(share / (1 - share), 1 / a[1]);
    }
    case Family::binomial:
        return static_cast<double>(
            random::binomial_distribution<std::int64_t>(static_cast<std::int64_t>(a[0]), a[1])(stream));
    case Family::geometric: return std::floor(unit_exponential(stream) / -std::log1p(-a[0]));
    case Family::poisson:
        return a[0] == 0 ? 0 : static_cast<double>(random::poisson_distribution<std::int64_t>(a[0])(stream));
    case Family::integer:
        return static_cast<double>(random::uniform_int_distribution<std::int64_t>(
            static_cast<std::int64_t>(a[0]), static_cast<std::int64_t>(a[1]))(stream));
    case Family::chance: return stream.uniform() < a[0] ? 1 : 0;
    case Family::discrete: return draw_discrete(a, stream);
    default: return draw_empirical(a, stream);
    }
}

void Distribution::draw_many(Stream& stream, std::span<double> values) const {
    constexpr double most_summed_phases = 6;
    if (const double phases = family == Family::erlang ? arguments[1] : 1;
        family == Family::exponential || (family == Family::erlang && phases <= most_summed_phases)) {
        std::ranges::fill(values, 0.0);
        for (int phase = 0; phase < phases; ++phase)
            add_exponentials(stream, values);
        std::ranges::for_each(values, [mean = arguments[0] / phases](double& value) { value *= mean; });
    } else if (family == Family::uniform) {
        const std::array ends{arguments[0], arguments[1]};
        Stream own = stream;
        std::ranges::generate(values, [&] { return between(ends, own); });
        stream = own;
    } else {
        std::ranges::generate(values, [&] { return draw(stream); });
    }
}

} // namespace takt
