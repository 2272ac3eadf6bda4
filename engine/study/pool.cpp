#include "engine/study/pool.hpp"

#include <cmath>
#include <numeric>

namespace takt {

// After the length, a lone value is itself, and anything else is the negated count and then the two bounds.
void Pool::pack(const Tally& tally, Figures& into) {
    const std::size_t start = into.size();
    into.push_back(0);
    tally.for_each([&](Tick from, Tick to, std::int64_t count) {
        if (count > 1 || from < to) {
            into.push_back(static_cast<double>(-count));
            into.push_back(static_cast<double>(from));
        }
        into.push_back(static_cast<double>(to));
    });
    into[start] = static_cast<double>(into.size() - start - 1);
}

void Pool::add(Packed& packed, std::int64_t replication) {
    const Packed values = take_front(packed, static_cast<std::size_t>(take_front(packed, 1).front()));
    if (values.empty())
        return;
    const std::size_t section = section_of(replication);
    ++replications_;
    filled_[section] = true;
    for (auto at = values.begin(); at != values.end(); ++at) {
        const bool is_lone = *at >= 0;
        const double count = is_lone ? 1 : -*at++;
        const double low = is_lone ? *at : *at++;
        Bin& bin = bin_for(low);
        bin.low = std::min(bin.low, low);
        bin.high = std::max(bin.high, *at);
        bin.counts[section] += count;
    }
}

double Pool::Bin::count() const {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

Pool::Bin& Pool::bin_for(double ticks) {
    const std::int64_t key = std::bit_cast<std::int64_t>(ticks) >> dropped_bits_;
    const auto offset = static_cast<std::size_t>(key - first_key_);
    Place& place = ticks == 0 ? zeros_ : offset < places_.size() ? places_[offset] : place_beyond_range(key);
    if (place == 0) [[unlikely]] {
        bins_.emplace_back();
        place = static_cast<Place>(bins_.size());
    }
    return bins_[place - 1];
}

Pool::Place& Pool::place_beyond_range(std::int64_t key) {
    if (places_.empty())
        first_key_ = key;
    if (key < first_key_)
        places_.insert(places_.begin(), std::exchange(first_key_, key) - key, 0);
    else
        places_.resize(key - first_key_ + 1);
    return places_[key - first_key_];
}

void Pool::widen_to(std::size_t bytes) {
    constexpr std::size_t few = 48;
    while (places_.size() > few && bins_.size() * sizeof(Bin) + places_.size() * sizeof(Place) > bytes) {
        ++dropped_bits_;
        zeros_ = 0;
        places_ = std::vector<Place>();
        for (const Bin& narrow : std::exchange(bins_, {})) {
            Bin& wide = bin_for(narrow.low);
            wide.low = std::min(wide.low, narrow.low);
            wide.high = std::max(wide.high, narrow.high);
            std::ranges::transform(wide.counts, narrow.counts, wide.counts.begin(), std::plus());
        }
    }
}

std::vector<const Pool::Bin*> Pool::in_order() const {
    std::vector<const Bin*> ordered;
    ordered.reserve(bins_.size());
    if (zeros_ != 0)
        ordered.push_back(&bins_[zeros_ - 1]);
    for (const Place place : places_)
        if (place != 0)
            ordered.push_back(&bins_[place - 1]);
    return ordered;
}

Histogram Pool::distribution() const {
    // A bin that towers over its neighbours holds one time many times over, such as a fixed work time.
    const auto is_spike = [this](const Bin& bin) {
        const std::int64_t offset = (std::bit_cast<std::int64_t>(bin.low) >> dropped_bits_) - first_key_;
        double beside = 0;
        for (const std::int64_t other : {offset - 1, offset + 1})
            if (other >= 0 && other < std::ssize(places_) && places_[other] != 0)
                beside += bins_[places_[other] - 1].count();
        return bin.count() > 16 + 2 * beside;
    };
    std::vector<Histogram::Bin> all;
    all.reserve(bins_.size());
    double up_to = 0;
    for (const Bin* bin : in_order()) {
        up_to += bin->count();
        auto& made = all.emplace_back(Histogram::Bin{bin->low / ticks_per_unit, bin->high / ticks_per_unit, up_to});
        if (made.low < made.high && dropped_bits_ == Tally::dropped_bits && is_spike(*bin))
            made.low = made.high = roundest(made.low, made.high);
    }
    return Histogram(std::move(all));
}

// Sections' own percentiles vary too little while each has few replications. So the sections give an interval for the
// share of the values that lie below the percentile, and the distribution turns that into times (Woodruff's method).
Sectioned Pool::percentile(const Histogram& whole, double share) const {
    Sectioned found{.value = share, .replications = replications_, .filled = filled_};
    double wanted = share * whole.count();
    for (const Bin* bin : in_order()) {
        const double count = bin->count();
        const double part_below = std::clamp(wanted / count, 0.0, 1.0);
        for (std::size_t section = 0; section < sections; ++section)
            found.pulls[section] += (share - part_below) * bin->counts[section];
        wanted -= count;
    }
    const double reach = found.estimate().half_width / whole.count();
    found.value = whole.percentile(share);
    const double half_width = reach > 1e-12 ? std::max(whole.percentile(share + reach) - found.value,
                                                       found.value - whole.percentile(share - reach))
                                            : 0;
    for (double& pull : found.pulls)
        pull *= half_width > 0 ? half_width / (reach * whole.count()) : 0;
    return found;
}

} // namespace takt
