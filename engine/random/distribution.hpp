#pragma once

#include "engine/random/stream.hpp"

#include <boost/random/exponential_distribution.hpp>

#include <limits>
#include <span>

namespace takt {

/// With mean 1, by Boost's ziggurat.
inline double unit_exponential(Stream& stream) {
    return boost::random::exponential_distribution<double>()(stream);
}

/// The values that something can take.
struct Range {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
};

struct Moments {
    double mean = 0;
    double variance = 0;
};

/// The continuous families come first.
enum class Family : std::uint8_t {
    uniform,
    exponential,
    erlang,
    gamma,
    lognormal,
    normal,
    weibull,
    triangular,
    pert,
    beta,
    loglogistic,
    poisson,
    binomial,
    geometric,
    integer,
    chance,
    discrete,
    empirical
};

constexpr bool is_continuous(Family family) {
    return family < Family::poisson;
}

/// A family with its arguments in the order of the expression language. It does not own them.
struct Distribution {
    Family family = Family::uniform;
    std::span<const double> arguments;

    /// What is wrong with the arguments, or null. The other functions need valid ones.
    const char* fault() const;
    Range range() const;
    Moments moments() const;

    double draw(Stream& stream) const;
    /// Much quicker for the common families. The values are not those that `draw` would give.
    void draw_many(Stream& stream, std::span<double> values) const;
};

} // namespace takt
