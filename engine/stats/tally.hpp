#pragma once

#include "engine/stats/level.hpp"

#include <span>
#include <vector>

namespace takt {

/// In time units. A figure of no observations is NaN.
struct TimeSpread {
    std::int64_t count = 0;
    std::int64_t zeros = 0;
    double mean = no_figure;
    double mean_nonzero = no_figure;
    double p50 = no_figure;
    double p90 = no_figure;
    double p95 = no_figure;
    double max = no_figure;
};

/// Observed durations, in bounded memory. The figures do not depend on the order of the observations.
///
/// Up to `exact_count` are kept as they are, which makes short runs cheap and their percentiles exact. More go into a
/// histogram with 128 bins to each doubling, so a percentile is off by less than 0.8 %.
class Tally {
public:
    struct Bin {
        Tick from = 0;
        Tick to = 0;
        std::int64_t count = 0;
    };

    static constexpr std::size_t exact_count = 128;

    void add(Tick duration) {
        if (recent_.size() == exact_count) [[unlikely]]
            flush();
        recent_.push_back(duration);
    }

    void add(std::span<const Tick> durations);
    void add(const Tally& other);
    void clear();

    std::int64_t count() const { return binned_ + static_cast<std::int64_t>(recent_.size()); }
    TimeSpread spread() const;
    /// Those that are not empty, from 0 up. Zeros have a bin from 0 to 0.
    std::vector<Bin> bins() const;
    std::size_t bytes() const { return (recent_.capacity() + bins_.capacity()) * sizeof(Tick); }

private:
    void flush();
    void put_in_bins(std::span<const Tick> durations);
    void cover(int first, int last);
    double percentile_of_bins(std::int64_t rank) const;

    std::vector<Tick> recent_;
    std::vector<std::int64_t> bins_;
    int first_bin_ = 0;
    /// These four leave `recent_` out.
    std::int64_t binned_ = 0;
    std::int64_t zeros_ = 0;
    Tick max_ = 0;
    TickSum sum_ = 0;
};

} // namespace takt
