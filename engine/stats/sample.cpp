#include "engine/stats/sample.hpp"

#include <algorithm>
#include <cmath>

namespace takt {

double SignedTally::percentile(int percent) const {
    if (count() == 0)
        return no_figure;
    const std::int64_t rank = (count() * percent + 99) / 100;
    const std::int64_t negatives = below_zero.count();
    return rank > negatives ? from_zero.at_rank(rank - negatives) : -below_zero.at_rank(negatives + 1 - rank);
}

void Sample::add(Tick value) {
    values_.add(value);
    least_ = std::min(least_, value);
    greatest_ = std::max(greatest_, value);
    const double units = to_units(value);
    const double step = units - running_mean_;
    running_mean_ += step / static_cast<double>(values_.count());
    squares_ += step * (units - running_mean_);
}

double Sample::deviation() const {
    return values_.count() < 2 ? no_figure : std::sqrt(squares_ / static_cast<double>(values_.count() - 1));
}

} // namespace takt
