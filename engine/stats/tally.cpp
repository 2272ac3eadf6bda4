#include "engine/stats/tally.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace takt {
namespace {

// A bin is the exponent and the first 7 bits of the mantissa of the duration as a double.
constexpr int dropped_bits = 52 - 7;

int bin_of(Tick duration) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(static_cast<double>(duration)) >> dropped_bits);
}

double start_of_bin(int bin) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(bin) << dropped_bits);
}

/// The number with the fewest digits in the span, so that a time of 16 comes out as 16.
double roundest(double from, double to) {
    for (double scale = std::pow(10.0, -std::ceil(std::log10(to)));; scale *= 10) {
        const double digits = std::round((from + to) / 2 * scale);
        const double candidate = scale < 1 ? digits * std::round(1 / scale) : digits / std::round(scale);
        if (candidate >= from && candidate <= to)
            return candidate;
    }
}

} // namespace

void Tally::add(std::span<const Tick> durations) {
    if (recent_.size() + durations.size() <= exact_count)
        recent_.insert(recent_.end(), durations.begin(), durations.end());
    else
        put_in_bins(durations);
}

void Tally::add(const Tally& other) {
    add(other.recent_);
    if (!other.bins_.empty()) {
        cover(other.first_bin_, other.first_bin_ + static_cast<int>(other.bins_.size()) - 1);
        for (std::size_t n = 0; n < other.bins_.size(); ++n)
            bins_[other.first_bin_ - first_bin_ + n] += other.bins_[n];
    }
    binned_ += other.binned_;
    zeros_ += other.zeros_;
    max_ = std::max(max_, other.max_);
    sum_ += other.sum_;
}

void Tally::clear() {
    recent_.clear();
    bins_.clear();
    sum_ = binned_ = zeros_ = max_ = 0;
}

void Tally::flush() {
    put_in_bins(recent_);
    recent_.clear();
}

void Tally::put_in_bins(std::span<const Tick> durations) {
    // Zeros come at random, so neither loop branches on them: less 1, they wrap round to the top.
    std::uint64_t least_less_one = ~std::uint64_t{0};
    Tick most = 0;
    TickSum sum = 0;
    std::int64_t zeros = 0;
    for (const Tick duration : durations) {
        least_less_one = std::min(least_less_one, static_cast<std::uint64_t>(duration) - 1);
        most = std::max(most, duration);
        sum += static_cast<std::uint64_t>(duration);
        zeros += duration == 0 ? 1 : 0;
    }
    if (most > 0) {
        // One bin below the least takes the zeros for a moment.
        const int spare = bin_of(static_cast<Tick>(least_less_one + 1)) - 1;
        cover(spare, bin_of(most));
        std::int64_t* const bins = bins_.data();
        const int first = first_bin_;
        for (const Tick duration : durations)
            ++bins[std::max(bin_of(duration), spare) - first];
        bins[spare - first] -= zeros;
    }
    binned_ += static_cast<std::int64_t>(durations.size());
    zeros_ += zeros;
    max_ = std::max(max_, most);
    sum_ += sum;
}

void Tally::cover(int first, int last) {
    if (bins_.empty())
        first_bin_ = first;
    if (first < first_bin_) {
        bins_.insert(bins_.begin(), first_bin_ - first, 0);
        first_bin_ = first;
    }
    if (last - first_bin_ >= static_cast<int>(bins_.size()))
        bins_.resize(last - first_bin_ + 1);
}

double Tally::percentile_of_bins(std::int64_t rank) const {
    rank -= zeros_;
    if (rank <= 0)
        return 0;
    int bin = first_bin_;
    while ((rank -= bins_[bin - first_bin_]) > 0)
        ++bin;
    if (bin == bin_of(max_))
        return to_units(max_);
    return roundest(start_of_bin(bin) / ticks_per_unit, start_of_bin(bin + 1) / ticks_per_unit);
}

TimeSpread Tally::spread() const {
    const std::int64_t n = count();
    const auto figures = [n](std::int64_t zeros, TickSum sum, Tick max, auto at_rank) {
        const auto percentile = [&](int percent) { return at_rank((n * percent + 99) / 100); };
        return TimeSpread{n,
                          zeros,
                          ratio(sum, TickSum{n} * ticks_per_unit),
                          ratio(sum, TickSum{n - zeros} * ticks_per_unit),
                          percentile(50),
                          percentile(90),
                          percentile(95),
                          to_units(max)};
    };
    if (n == 0)
        return {};
    if (n > static_cast<std::int64_t>(exact_count)) {
        Tally all = *this;
        all.flush();
        return figures(all.zeros_, all.sum_, all.max_, [&](std::int64_t rank) { return all.percentile_of_bins(rank); });
    }
    std::array<Tick, exact_count> sorted;
    std::sort(sorted.begin(), std::ranges::copy(recent_, sorted.begin()).out);
    TickSum sum = 0;
    for (const Tick duration : recent_)
        sum += duration;
    return figures(std::ranges::count(recent_, 0), sum, sorted[n - 1],
                   [&](std::int64_t rank) { return to_units(sorted[rank - 1]); });
}

std::vector<Tally::Bin> Tally::bins() const {
    Tally all = *this;
    all.flush();
    std::vector<Bin> found;
    if (all.zeros_ > 0)
        found.push_back({0, 0, all.zeros_});
    for (int bin = all.first_bin_; const std::int64_t count : all.bins_) {
        if (count > 0)
            found.push_back({static_cast<Tick>(start_of_bin(bin)), static_cast<Tick>(start_of_bin(bin + 1)), count});
        ++bin;
    }
    return found;
}

} // namespace takt
