#include "engine/study/histogram.hpp"

#include "engine/stats/level.hpp"

#include <cmath>

namespace takt {

double Histogram::count_up_to(double value) const {
    const auto bin = std::ranges::upper_bound(bins_, value, {}, &Bin::high);
    const double before = bin == bins_.begin() ? 0 : (bin - 1)->up_to;
    if (bin == bins_.end() || value < bin->low)
        return before;
    return before + (bin->up_to - before) * (value - bin->low) / (bin->high - bin->low);
}

double Histogram::percentile(double share) const {
    if (bins_.empty())
        return no_figure;
    // 95 % of 20 values must be the 19th, however the product is rounded.
    const double rank = std::clamp(std::ceil(share * count() * (1 - 1e-13)), 1.0, count());
    const auto bin = std::ranges::lower_bound(bins_, rank, {}, &Bin::up_to);
    const double first = bin == bins_.begin() ? 1 : (bin - 1)->up_to + 1;
    return std::lerp(bin->low, bin->high, first == bin->up_to ? 0.5 : (rank - first) / (bin->up_to - first));
}

} // namespace takt
