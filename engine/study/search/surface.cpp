#include "engine/study/search/surface.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace takt {
namespace {

using Matrix = std::vector<std::vector<double>>;

/// With more values than this, there are too few candidates to tell how pairs of them act together.
constexpr std::size_t most_paired_dimensions = 8;

/// Gauss-Jordan, which needs no pivots for a positive definite square. The columns after it become the solutions.
void solve(Matrix& rows) {
    for (std::size_t pivot = 0; pivot < rows.size(); ++pivot) {
        const double scale = rows[pivot][pivot];
        for (double& cell : rows[pivot])
            cell /= scale;
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (const double factor = rows[row][pivot]; row != pivot)
                for (std::size_t column = pivot; column < rows[row].size(); ++column)
                    rows[row][column] -= factor * rows[pivot][column];
    }
}

} // namespace

Surface::Surface(const Lattice& lattice, const Candidates& candidates, const Standings& standings,
                 const Candidate& centre, std::size_t constraints, int level)
    : lattice_(lattice), candidates_(candidates), centre_(centre.point), level_(level), at_centre_{0} {
    for (std::size_t n = 0; n < constraints; ++n)
        at_centre_.push_back(standings.sure_slack(centre, n));

    // The normal equations of least squares. Where the candidates leave it open, the surface bends little, and twists
    // less.
    const std::size_t terms = terms_at(centre_).size();
    Matrix equations(terms, std::vector<double>(terms + at_centre_.size()));
    for (std::size_t term = 0; term < terms; ++term)
        equations[term][term] = term < centre_.size() ? 1e-9 : term < 2 * centre_.size() ? 1e-3 : 0.05;
    for (const auto& [point, candidate] : candidates) {
        const double distance = distance_to(point);
        if (!candidate.has_figures() || distance > 3)
            continue;
        std::vector<double> row = terms_at(point);
        const Estimate cost = standings.cost_gap(candidate, centre);
        row.push_back(cost.mean);
        for (std::size_t n = 0; n < constraints; ++n)
            row.push_back(gap_between(candidate, centre, slack_response(n)).mean);
        if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); }))
            continue;
        const double weight = ratio(cost.replications, replications_at(0)) * std::pow(std::max(distance, 1.0), -4);
        for (std::size_t term = 0; term < terms; ++term)
            for (std::size_t column = 0; column < row.size(); ++column)
                equations[term][column] += weight * row[term] * row[column];
        cost_grain_ = std::max(cost_grain_, 1e-5 * std::abs(cost.mean));
    }
    solve(equations);
    coefficients_.resize(at_centre_.size());
    for (std::size_t response = 0; response < coefficients_.size(); ++response)
        for (const std::vector<double>& equation : equations)
            coefficients_[response].push_back(equation[terms + response]);
}

std::vector<double> Surface::terms_at(const Point& point) const {
    const std::size_t dimensions = point.size();
    std::vector<double> terms(2 * dimensions);
    for (std::size_t n = 0; n < dimensions; ++n) {
        terms[n] = static_cast<double>(point[n] - centre_[n]) / lattice_.reach(n, level_);
        terms[dimensions + n] = terms[n] * terms[n];
    }
    for (std::size_t first = 0; first < dimensions && dimensions <= most_paired_dimensions; ++first)
        for (std::size_t second = 0; second < first; ++second)
            terms.push_back(terms[first] * terms[second]);
    return terms;
}

double Surface::distance_to(const Point& point) const {
    double farthest = 0;
    for (std::size_t n = 0; n < point.size(); ++n)
        farthest = std::max(farthest, static_cast<double>(std::abs(point[n] - centre_[n])) / lattice_.reach(n, level_));
    return farthest;
}

Surface::Merit Surface::merit_of(const Point& point, bool must_save) const {
    const std::vector<double> terms = terms_at(point);
    const auto value = [&](std::size_t response) {
        return std::inner_product(terms.begin(), terms.end(), coefficients_[response].begin(), at_centre_[response]);
    };
    const double cost = std::round(value(0) / cost_grain_);
    double violation = 0;
    double tightness = 0;
    for (std::size_t response = 1; response < at_centre_.size(); ++response) {
        const double slack = value(response);
        violation -= slack < -1e-9 ? slack : 0;
        tightness = response == 1 ? -slack : std::max(tightness, -slack);
    }
    return must_save ? Merit{std::max(cost + 1, 0.0), violation, cost} : Merit{violation, cost, tightness};
}

// The surface is cheap to ask, so the best point so far is looked around again and again.
std::vector<Point> Surface::best_untried(std::size_t most, bool must_save, const Merit& worst) const {
    std::set<Point> seen{centre_};
    std::set<std::pair<Merit, Point>> open{{{}, centre_}};
    std::set<std::pair<Merit, Point>> found;
    for (std::size_t looks = 12 + 4 * std::min(centre_.size(), most_paired_dimensions); looks > 0 && !open.empty();) {
        const auto [merit, point] = std::move(open.extract(open.begin()).value());
        if (!lattice_.allows(point))
            continue;
        --looks;
        if (merit < worst && !candidates_.contains(point))
            found.emplace(merit, point);
        for (int level = level_; level >= std::max(level_ - 2, 0); --level)
            for (const Point& other : lattice_.neighbours(point, level))
                if (distance_to(other) <= 2 && seen.insert(other).second)
                    open.emplace(merit_of(other, must_save), other);
    }
    std::vector<Point> best;
    for (auto each = found.begin(); each != found.end() && best.size() < most; ++each)
        best.push_back(each->second);
    return best;
}

std::vector<Point> Surface::improvements(std::size_t most) const {
    return best_untried(most, false, merit_of(centre_, false));
}

std::vector<Point> Surface::near_things(std::size_t most_of_each) const {
    std::vector<Point> points = best_untried(most_of_each, false, {std::numeric_limits<double>::infinity()});
    if (at_centre_.size() > 1)
        std::ranges::move(best_untried(most_of_each, true, {1}), std::back_inserter(points));
    return points;
}

} // namespace takt
