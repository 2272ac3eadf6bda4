#pragma once

#include "engine/model/statistics.hpp"
#include "engine/stats/level.hpp"

#include <array>
#include <bitset>
#include <cstdint>
#include <utility>

namespace takt {

/// A figure across replications, with the half-width of its 95 % interval. NaN stands for empty.
struct Estimate {
    double mean = no_figure;
    double half_width = no_figure;
    /// Those that had the figure.
    std::int64_t replications = 0;

    double low() const { return mean - half_width; }
    double high() const { return mean + half_width; }
    /// Whether it has an interval, and one that is more than the noise of arithmetic.
    bool has_spread() const;
};

/// The figures of a task that have not been read yet.
using Packed = std::span<const double>;

inline Packed take_front(Packed& packed, std::size_t count) {
    return std::exchange(packed, packed.subspan(count)).first(count);
}

/// Replications are dealt in turn to so many sections, whose spread gives an interval to a figure that is no mean.
inline constexpr std::size_t sections = 20;

constexpr std::size_t section_of(std::int64_t replication) {
    return static_cast<std::size_t>(replication) % sections;
}

/// A figure of all replications together, with how far each section pulls it up. The pulls add up to 0.
struct Sectioned {
    double value = no_figure;
    /// Those that had any values, and their sections.
    std::int64_t replications = 0;
    std::bitset<sections> filled;
    std::array<double, sections> pulls{};

    Estimate estimate() const;
    /// Paired by section.
    Sectioned operator-(const Sectioned& other) const;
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

/// The same by section, so that it can be paired and combined with a percentile.
class SectionedAverage {
public:
    /// An empty figure is passed over.
    void add(double value, std::int64_t replication);
    Sectioned figure() const;

private:
    double origin_ = no_figure;
    std::array<double, sections> sums_{};
    std::array<std::int32_t, sections> counts_{};
};

/// An Average for each place in the figures, however many there come to be.
class Averages {
public:
    void add(Packed figures);
    Estimate estimate(std::size_t place) const;
    /// For at least `size` places.
    std::vector<Estimate> estimates(std::size_t size = 0) const;

private:
    std::vector<Average> averages_;
};

} // namespace takt
