#pragma once

#include "engine/stats/sample.hpp"
#include "engine/study/estimate.hpp"
#include "engine/study/histogram.hpp"

namespace takt {

/// The values of one wait, flow time or record from any number of replications, in bounded memory.
///
/// Each bin knows its least and greatest value, so a time that is always the same comes out exactly, and how many of
/// its values each section of the replications gave, from which a percentile gets its interval.
class Pool {
public:
    /// Appends one replication's values as plain numbers, which is how they travel between threads and machines.
    static void pack(const SignedTally& values, Figures& into);
    /// Takes what `pack` wrote from the front of `packed`.
    void add(Packed& packed, std::int64_t replication);

    /// Widens the bins until they take no more memory than this, or are few.
    void keep_within(std::size_t bytes) {
        if (own_bytes() > bytes) [[unlikely]]
            widen_to(bytes);
    }

    Histogram distribution() const;
    /// `whole` is this pool's distribution.
    Sectioned percentile(const Histogram& whole, double share) const;

private:
    /// In ticks.
    struct Bin {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();
        std::array<double, sections> counts{};

        double count() const;
    };
    /// One more than the bin's place in `bins_`, or 0 if there is none yet.
    using Place = std::uint32_t;

    /// The places of the values of one sign, by their size.
    struct Side {
        Place& place_beyond_range(std::int64_t key);

        std::int64_t first_key = 0;
        std::vector<Place> places;
    };

    std::size_t all_places() const { return above_.places.size() + below_.places.size(); }
    std::size_t own_bytes() const { return bins_.size() * sizeof(Bin) + all_places() * sizeof(Place); }
    std::int64_t key_of_span(double low, double high) const;
    Bin& bin_for(double low, double high);
    void widen_to(std::size_t bytes);
    /// Those that are not empty, from the lowest up.
    std::vector<const Bin*> in_order() const;

    /// As a Tally's at first, so that none of its bins is split.
    int dropped_bits_ = Tally::dropped_bits;
    Side above_;
    Side below_;
    /// In the order in which they were first needed, since a short study fills few.
    std::vector<Bin> bins_;
    /// Nothing until there is a zero.
    Place zeros_ = 0;
    std::int64_t replications_ = 0;
    std::bitset<sections> filled_;
};

} // namespace takt
