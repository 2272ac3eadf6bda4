#pragma once

#include "engine/model/statistics.hpp"
#include "engine/stats/level.hpp"

#include <cstdint>

namespace takt {

/// A mean across replications, with the half-width of its 95 % Student interval. NaN stands for empty.
struct Estimate {
    double mean = no_figure;
    double half_width = no_figure;
    /// Those that had the figure.
    std::int64_t replications = 0;

    double low() const { return mean - half_width; }
    double high() const { return mean + half_width; }
};

/// One figure's mean and spread, in constant memory.
class Average {
public:
    /// An empty figure is passed over.
    void add(double value) {
        if (value != value)
            return;
        if (count_++ == 0)
            origin_ = value;
        const double offset = value == origin_ ? 0 : value - origin_;
        sum_ += offset;
        squares_ += offset * offset;
    }

    Estimate estimate() const;

private:
    friend class Averages;
    Estimate estimate(double factor) const;

    // Sums are taken from the first value, which keeps them exact enough without a division for each value.
    double origin_ = 0;
    double sum_ = 0;
    double squares_ = 0;
    std::int64_t count_ = 0;
};

/// An Average for each place in the figures, however many there come to be.
class Averages {
public:
    void add(const Figures& figures);
    Estimate estimate(std::size_t place) const;
    /// For at least `size` places.
    std::vector<Estimate> estimates(std::size_t size = 0) const;

private:
    std::vector<Average> averages_;
};

} // namespace takt
