#pragma once

#include "engine/stats/level.hpp"

#include <bit>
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

/// The number with the fewest digits in the span, so that a time of 16 comes out as 16.
double roundest(double from, double to);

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

    static constexpr std::int64_t exact_count = 128;
    /// A bin is the exponent and the first 7 bits of the mantissa of the duration as a double.
    static constexpr int dropped_bits = 52 - 7;

    void add(Tick duration) {
        ++count_;
        sum_ += static_cast<std::uint64_t>(duration);
        if (duration > max_) [[unlikely]]
            max_ = duration;
        // Zeros come at random, so there is no branch on them: they add nothing to the first bin.
        const std::int64_t is_above_zero = duration > 0 ? 1 : 0;
        const auto place = static_cast<std::size_t>((bin_of(duration) - first_bin_) & -is_above_zero);
        if (place < bin_count_) [[likely]]
            bins_[place] += is_above_zero;
        else
            add_outside_bins(duration);
    }

    void add(const Tally& other);
    void clear();

    std::int64_t count() const { return count_; }
    TickSum sum() const { return sum_; }
    TimeSpread spread() const;
    /// In time units. The shortest has the rank 1.
    double at_rank(std::int64_t rank) const;
    /// Those that are not empty, from 0 up. Zeros have a bin from 0 to 0.
    std::vector<Bin> bins() const;
    std::size_t bytes() const { return (exact_.capacity() + bins_.capacity()) * sizeof(Tick); }

    /// Calls `visit(from, to, count)` for all the durations, in no order. Where they are exact, `from` is `to`.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Tick duration : exact_)
            visit(duration, duration, 1);
        if (count_ <= exact_count)
            return;
        if (const std::int64_t zeros = zeros_beside_bins(); zeros > 0)
            visit(0, 0, zeros);
        for (std::int64_t bin = first_bin_; const std::int64_t count : bins_) {
            if (count > 0)
                visit(static_cast<Tick>(start_of(bin)), std::min(static_cast<Tick>(start_of(bin + 1)), max_), count);
            ++bin;
        }
    }

private:
    static std::int64_t bin_of(Tick duration) {
        return std::bit_cast<std::int64_t>(static_cast<double>(duration)) >> dropped_bits;
    }
    static double start_of(std::int64_t bin) { return std::bit_cast<double>(bin << dropped_bits); }

    [[gnu::cold]] void add_outside_bins(Tick duration);
    void put_in_bins(std::int64_t bin, std::int64_t count);
    void give_up_exactness();
    std::int64_t zeros_beside_bins() const;
    double percentile_of_bins(std::int64_t rank) const;

    TickSum sum_ = 0;
    std::int64_t count_ = 0;
    Tick max_ = 0;
    std::int64_t first_bin_ = 0;
    /// The size of `bins_`, which takes longer to ask for.
    std::size_t bin_count_ = 0;
    /// They leave out the zeros. Only one of these two is in use at a time.
    std::vector<std::int64_t> bins_;
    std::vector<Tick> exact_;
};

} // namespace takt
