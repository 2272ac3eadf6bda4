#include "engine/study/estimate.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace takt {

namespace {

/// The 95 % interval of this many values reaches so many standard errors to each side.
double student_factor(std::int64_t count) {
    namespace policies = boost::math::policies;
    using Student = boost::math::students_t_distribution<double, policies::policy<policies::promote_double<false>>>;
    return count < 2 ? no_figure : quantile(Student(static_cast<double>(count - 1)), 0.975);
}

} // namespace

bool Estimate::has_spread() const {
    return std::isfinite(half_width) && half_width > std::max(std::abs(mean) * 1e-10, 1e-13);
}

Estimate Sectioned::estimate() const {
    static const auto factors = [] {
        std::array<double, sections + 1> all{};
        for (std::int64_t count = 0; count < std::ssize(all); ++count)
            all[count] = student_factor(count) * std::sqrt(ratio(count, count - 1));
        return all;
    }();
    if (replications == 0)
        return {};
    const double squares = std::inner_product(pulls.begin(), pulls.end(), pulls.begin(), 0.0);
    return {value, factors[filled.count()] * std::sqrt(squares), replications};
}

Sectioned Sectioned::operator-(const Sectioned& other) const {
    const bool both_have_intervals = filled.count() > 1 && other.filled.count() > 1;
    Sectioned difference{value - other.value, std::min(replications, other.replications),
                         both_have_intervals ? filled | other.filled : 0};
    std::ranges::transform(pulls, other.pulls, difference.pulls.begin(), std::minus());
    return difference;
}

Estimate Average::estimate() const {
    return estimate(student_factor(count_));
}

Estimate Average::estimate(double factor) const {
    if (count_ == 0)
        return {};
    const auto n = static_cast<double>(count_);
    const double variance = std::max(squares_ - sum_ * sum_ / n, 0.0) / (n - 1);
    return {origin_ + sum_ / n, factor * std::sqrt(variance / n), count_};
}

void SectionedAverage::add(double value, std::int64_t replication) {
    if (std::isnan(value))
        return;
    if (std::isnan(origin_))
        origin_ = value;
    sums_[section_of(replication)] += value == origin_ ? 0 : value - origin_;
    ++counts_[section_of(replication)];
}

Sectioned SectionedAverage::figure() const {
    Sectioned mean{.replications = std::accumulate(counts_.begin(), counts_.end(), 0)};
    const auto count = static_cast<double>(mean.replications);
    const double offset = std::accumulate(sums_.begin(), sums_.end(), 0.0) / count;
    mean.value = origin_ + offset;
    for (std::size_t section = 0; section < sections; ++section) {
        mean.filled[section] = counts_[section] > 0;
        mean.pulls[section] = (sums_[section] - offset * counts_[section]) / count;
    }
    return mean;
}

void Averages::add(Packed figures) {
    if (averages_.size() < figures.size())
        averages_.resize(figures.size());
    for (std::size_t place = 0; place < figures.size(); ++place)
        averages_[place].add(figures[place]);
}

Estimate Averages::estimate(std::size_t place) const {
    return place < averages_.size() ? averages_[place].estimate() : Estimate();
}

std::vector<Estimate> Averages::estimates(std::size_t size) const {
    std::vector<Estimate> all(std::max(size, averages_.size()));
    std::map<std::int64_t, double> factors;
    for (std::size_t place = 0; place < averages_.size(); ++place) {
        const auto [factor, is_new] = factors.try_emplace(averages_[place].count_);
        if (is_new)
            factor->second = student_factor(factor->first);
        all[place] = averages_[place].estimate(factor->second);
    }
    return all;
}

} // namespace takt
