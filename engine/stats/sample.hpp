#pragma once

#include "engine/stats/tally.hpp"

namespace takt {

/// Observed values of either sign, in ticks, as two tallies.
struct SignedTally {
    void add(Tick value) { value < 0 ? below_zero.add(-value) : from_zero.add(value); }
    std::int64_t count() const { return from_zero.count() + below_zero.count(); }
    /// In time units, as are the figures below. Each is NaN if there are too few values.
    double percentile(int percent) const;
    double mean() const { return ratio(from_zero.sum() - below_zero.sum(), TickSum{count()} * ticks_per_unit); }

    Tally from_zero;
    /// Without their signs.
    Tally below_zero;
};

/// The same with their extremes and their spread, which a Tally leaves out to be quick.
class Sample {
public:
    void add(Tick value);
    void add(const Sample& other);

    const SignedTally& values() const { return values_; }
    double least() const { return values_.count() == 0 ? no_figure : to_units(least_); }
    double greatest() const { return values_.count() == 0 ? no_figure : to_units(greatest_); }
    /// With one less than their number as the divisor.
    double deviation() const;
    std::size_t bytes() const { return values_.from_zero.bytes() + values_.below_zero.bytes(); }

private:
    SignedTally values_;
    Tick least_ = never;
    Tick greatest_ = -never;
    // By Welford's method.
    double running_mean_ = 0;
    double squares_ = 0;
};

} // namespace takt
