#pragma once

#include <cstdint>
#include <vector>

namespace takt {

/// The values of a wait or flow time in all replications together, in the model's unit.
class Histogram {
public:
    /// Its values are taken to lie evenly from `low` to `high`.
    struct Bin {
        double low = 0;
        double high = 0;
        /// The number of values in this bin and all before it.
        double up_to = 0;
    };

    /// The bins are in rising order, and none is empty.
    explicit Histogram(std::vector<Bin> bins = {}) : bins_(std::move(bins)) {}

    double count() const { return bins_.empty() ? 0 : bins_.back().up_to; }
    /// How many of the values are at most this.
    double count_up_to(double value) const;
    /// The least value that at least this share of them do not exceed. NaN if there are none.
    double percentile(double share) const;
    double largest() const { return percentile(1); }

private:
    std::vector<Bin> bins_;
};

} // namespace takt
