#include "engine/study/pool.hpp"

#include <cmath>
#include <numeric>
#include <ranges>

namespace takt {

// After the length, a lone value from 0 up is itself, and anything else is the negated count and then the two bounds.
void Pool::pack(const SignedTally& values, Figures& into) {
    const std::size_t start = into.size();
    into.push_back(0);
    values.from_zero.for_each([&](Tick from, Tick to, std::int64_t count) {
        if (count > 1 || from < to) {
            into.push_back(static_cast<double>(-count));
            into.push_back(static_cast<double>(from));
        }
        into.push_back(static_cast<double>(to));
    });
    values.below_zero.for_each([&](Tick from, Tick to, std::int64_t count) {
        for (const std::int64_t number : {count, to, from})
            into.push_back(static_cast<double>(-number));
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
        Bin& bin = bin_for(low, *at);
        bin.low = std::min(bin.low, low);
        bin.high = std::max(bin.high, *at);
        bin.counts[section] += count;
    }
}

double Pool::Bin::count() const {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

/// By the end that is nearer to 0.
std::int64_t Pool::key_of_span(double low, double high) const {
    return std::bit_cast<std::int64_t>(low < 0 ? -high : low) >> dropped_bits_;
}

Pool::Bin& Pool::bin_for(double low, double high) {
    const std::int64_t key = key_of_span(low, high);
    Side& side = low < 0 ? below_ : above_;
    const auto offset = static_cast<std::size_t>(key - side.first_key);
    Place& place = low == 0 ? zeros_ : offset < side.places.size() ? side.places[offset] : side.place_beyond_range(key);
    if (place == 0) [[unlikely]] {
        bins_.emplace_back();
        place = static_cast<Place>(bins_.size());
    }
    return bins_[place - 1];
}

Pool::Place& Pool::Side::place_beyond_range(std::int64_t key) {
    if (places.empty())
        first_key = key;
    if (key < first_key)
        places.insert(places.begin(), std::exchange(first_key, key) - key, 0);
    else
        places.resize(key - first_key + 1);
    return places[key - first_key];
}

void Pool::widen_to(std::size_t bytes) {
    constexpr std::size_t few = 48;
    while (all_places() > few && own_bytes() > bytes) {
        ++dropped_bits_;
        zeros_ = 0;
        above_ = Side();
        below_ = Side();
        for (const Bin& narrow : std::exchange(bins_, {})) {
            Bin& wide = bin_for(narrow.low, narrow.high);
            wide.low = std::min(wide.low, narrow.low);
            wide.high = std::max(wide.high, narrow.high);
            std::ranges::transform(wide.counts, narrow.counts, wide.counts.begin(), std::plus());
        }
    }
}

std::vector<const Pool::Bin*> Pool::in_order() const {
    std::vector<const Bin*> ordered;
    ordered.reserve(bins_.size());
    const auto add = [&](Place place) {
        if (place != 0)
            ordered.push_back(&bins_[place - 1]);
    };
    std::ranges::for_each(below_.places | std::views::reverse, add);
    add(zeros_);
    std::ranges::for_each(above_.places, add);
    return ordered;
}

Histogram Pool::distribution() const {
    // A bin that towers over its neighbours holds one time many times over, such as a fixed work time.
    const auto is_spike = [this](const Bin& bin) {
        const auto& [first_key, places] = bin.low < 0 ? below_ : above_;
        const std::int64_t offset = key_of_span(bin.low, bin.high) - first_key;
        double beside = 0;
        for (const std::int64_t other : {offset - 1, offset + 1})
            if (other >= 0 && other < std::ssize(places) && places[other] != 0)
                beside += bins_[places[other] - 1].count();
        return bin.count() > 16 + 2 * beside;
    };
    std::vector<Histogram::Bin> all;
    all.reserve(bins_.size());
    double up_to = 0;
    for (const Bin* bin : in_order()) {
        up_to += bin->count();
        auto& made = all.emplace_back(Histogram::Bin{bin->low / ticks_per_unit, bin->high / ticks_per_unit, up_to});
        if (made.low < made.high && dropped_bits_ == Tally::dropped_bits && is_spike(*bin))
            made.low = made.high = made.low < 0 ? -roundest(-made.high, -made.low) : roundest(made.low, made.high);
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
