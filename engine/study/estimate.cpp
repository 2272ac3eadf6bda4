#include "engine/study/estimate.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace takt {

namespace {

/// The 95 % interval of this many values reaches so many standard errors to each side.
double student_factor(std::int64_t count) {
    namespace policies = boost::math::policies;
    using Student = boost::math::students_t_distribution<double, policies::policy<policies::promote_double<false>>>;
    return count < 2 ? no_figure : quantile(Student(static_cast<double>(count - 1)), 0.975);
}

} // namespace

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

void Averages::add(const Figures& figures) {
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
