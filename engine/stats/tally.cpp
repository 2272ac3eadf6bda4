#include "engine/stats/tally.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace takt {

double roundest(double from, double to) {
    for (double scale = std::pow(10.0, -std::ceil(std::log10(to)));; scale *= 10) {
        const double digits = std::round((from + to) / 2 * scale);
        const double candidate = scale < 1 ? digits * std::round(1 / scale) : digits / std::round(scale);
        if (candidate >= from && candidate <= to)
            return candidate;
    }
}

void Tally::add(const Tally& other) {
    count_ += other.count_;
    sum_ += other.sum_;
    max_ = std::max(max_, other.max_);
    exact_.insert(exact_.end(), other.exact_.begin(), other.exact_.end());
    if (count_ <= exact_count)
        return;
    give_up_exactness();
    if (other.bins_.empty())
        return;
    // Making room for both ends first leaves a plain sum.
    put_in_bins(other.first_bin_, 0);
    put_in_bins(other.first_bin_ + std::ssize(other.bins_) - 1, 0);
    const auto first = bins_.begin() + (other.first_bin_ - first_bin_);
    std::transform(other.bins_.begin(), other.bins_.end(), first, first, std::plus());
}

void Tally::clear() {
    exact_.clear();
    bins_.clear();
    bin_count_ = 0;
    sum_ = count_ = max_ = 0;
}

void Tally::add_outside_bins(Tick duration) {
    exact_.push_back(duration);
    if (count_ > exact_count)
        give_up_exactness();
}

void Tally::give_up_exactness() {
    for (const Tick duration : exact_)
        if (duration > 0)
            put_in_bins(bin_of(duration), 1);
    exact_.clear();
}

void Tally::put_in_bins(std::int64_t bin, std::int64_t count) {
    if (bins_.empty())
        first_bin_ = bin;
    if (bin < first_bin_) {
        bins_.insert(bins_.begin(), first_bin_ - bin, 0);
        first_bin_ = bin;
    }
    if (bin - first_bin_ >= std::ssize(bins_))
        bins_.resize(bin - first_bin_ + 1);
    bins_[bin - first_bin_] += count;
    bin_count_ = bins_.size();
}

std::int64_t Tally::zeros_beside_bins() const {
    return count_ - std::reduce(bins_.begin(), bins_.end());
}

/// `rank` counts those above zero.
double Tally::percentile_of_bins(std::int64_t rank) const {
    if (rank <= 0)
        return 0;
    std::int64_t bin = first_bin_;
    while ((rank -= bins_[bin - first_bin_]) > 0)
        ++bin;
    if (bin == bin_of(max_))
        return to_units(max_);
    return roundest(start_of(bin) / ticks_per_unit, start_of(bin + 1) / ticks_per_unit);
}

double Tally::at_rank(std::int64_t rank) const {
    if (count_ > exact_count)
        return percentile_of_bins(rank - zeros_beside_bins());
    std::vector<Tick> all = exact_;
    std::ranges::nth_element(all, all.begin() + (rank - 1));
    return to_units(all[rank - 1]);
}

TimeSpread Tally::spread() const {
    const auto figures = [this](std::int64_t zeros, auto at_rank) {
        const auto percentile = [&](int percent) { return at_rank((count_ * percent + 99) / 100); };
        return TimeSpread{count_,
                          zeros,
                          ratio(sum_, TickSum{count_} * ticks_per_unit),
                          ratio(sum_, TickSum{count_ - zeros} * ticks_per_unit),
                          percentile(50),
                          percentile(90),
                          percentile(95),
                          to_units(max_)};
    };
    if (count_ == 0)
        return {};
    if (count_ > exact_count) {
        const std::int64_t zeros = zeros_beside_bins();
        return figures(zeros, [&](std::int64_t rank) { return percentile_of_bins(rank - zeros); });
    }
    std::array<Tick, exact_count> sorted;
    std::sort(sorted.begin(), std::ranges::copy(exact_, sorted.begin()).out);
    return figures(std::ranges::count(exact_, 0), [&](std::int64_t rank) { return to_units(sorted[rank - 1]); });
}

std::vector<Tally::Bin> Tally::bins() const {
    Tally all = *this;
    all.give_up_exactness();
    std::vector<Bin> found;
    if (const std::int64_t zeros = all.zeros_beside_bins(); zeros > 0)
        found.push_back({0, 0, zeros});
    for (std::int64_t bin = all.first_bin_; const std::int64_t count : all.bins_) {
        if (count > 0)
            found.push_back({static_cast<Tick>(start_of(bin)), static_cast<Tick>(start_of(bin + 1)), count});
        ++bin;
    }
    return found;
}

} // namespace takt
