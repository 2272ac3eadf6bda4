#pragma once

#include "engine/library/clock.hpp"
#include "engine/random/distribution.hpp"

#include <initializer_list>

namespace takt::library {

/// A stream of draws, with the distributions of the expression language. Arguments that make no sense throw Misuse.
class Random {
public:
    /// Streams of different names are independent, so a change in the use of one leaves the others alone.
    explicit Random(std::string_view name = {}, std::uint64_t seed = 1, std::uint64_t replication = 0)
        : stream_(seed, replication, stream_key(name)) {}

    double exponential(double mean) {
        if (!(mean >= 0)) [[unlikely]]
            refuse("The mean", mean, "is not 0 or more");
        if (left_ == 0) [[unlikely]]
            refill();
        return mean * batch_[--left_];
    }
    double uniform(double min, double max) { return draw(Family::uniform, {min, max}); }
    double erlang(double mean, int phases) { return draw(Family::erlang, {mean, static_cast<double>(phases)}); }
    double gamma(double mean, double shape) { return draw(Family::gamma, {mean, shape}); }
    double lognormal(double mean, double sd) { return draw(Family::lognormal, {mean, sd}); }
    double normal(double mean, double sd) { return draw(Family::normal, {mean, sd}); }
    double weibull(double scale, double shape) { return draw(Family::weibull, {scale, shape}); }
    double triangular(double min, double mode, double max) { return draw(Family::triangular, {min, mode, max}); }
    bool chance(double p) { return draw(Family::chance, {p}) != 0; }
    /// An index into the weights.
    std::size_t pick(std::initializer_list<double> weights);

private:
    double draw(Family family, std::initializer_list<double> arguments);
    void refill();

    Stream stream_;
    /// Exponentials are drawn ahead, so that the next event's time is known sooner.
    std::array<double, 32> batch_{};
    std::size_t left_ = 0;
};

/// The gaps between random arrivals, which are exponential and drawn a batch at a time.
class Arrivals {
public:
    explicit Arrivals(double mean_gap, const Random& random = Random("arrivals")) : mean_(mean_gap), random_(random) {}

    double next_gap() { return random_.exponential(mean_); }

private:
    double mean_;
    Random random_;
};

} // namespace takt::library
