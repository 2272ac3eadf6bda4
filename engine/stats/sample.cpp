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

void Sample::add(const Sample& other) {
    const auto ours = static_cast<double>(values_.count()), theirs = static_cast<double>(other.values_.count());
    if (theirs == 0)
        return;
    // By the formula of Chan, Golub and LeVeque.
    const double gap = other.running_mean_ - running_mean_;
    squares_ += other.squares_ + gap * gap * ours * theirs / (ours + theirs);
    running_mean_ += gap * theirs / (ours + theirs);
    least_ = std::min(least_, other.least_);
    greatest_ = std::max(greatest_, other.greatest_);
    values_.from_zero.add(other.values_.from_zero);
    values_.below_zero.add(other.values_.below_zero);
}

double Sample::deviation() const {
    return values_.count() < 2 ? no_figure : std::sqrt(squares_ / static_cast<double>(values_.count() - 1));
}

} // namespace takt
