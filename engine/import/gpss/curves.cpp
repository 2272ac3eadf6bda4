#include "engine/import/gpss/curves.hpp"

#include "engine/import/gpss/refusal.hpp"

#include <algorithm>
#include <span>

namespace takt::gpss {
namespace {

/// Piece n holds up to the x of point n, and the last from there on. Halving keeps the expression shallow.
Formula piecewise(const Formula& argument, std::span<const Point> points, std::span<const Formula> pieces) {
    if (pieces.size() == 1)
        return pieces.front();
    if (argument.draws)
        refuse("the argument of a FUNCTION can be RN itself, but nothing else that is random. ASSIGN it to a parameter "
               "first.");
    const std::size_t half = pieces.size() / 2;
    return choice(combine(argument, "<=", points[half - 1].x), piecewise(argument, points, pieces.first(half)),
                  piecewise(argument, points.subspan(half), pieces.subspan(half)));
}

double height_of(const Point& point) {
    const auto y = point.y.value();
    if (!y)
        refuse("the points of a continuous FUNCTION must be numbers");
    return *y;
}

/// The same curve with points at 0 and 1, and none beyond.
Points from_zero_to_one(const Points& points) {
    Points inside{{0, lines_of(0, points)}};
    for (const Point& point : points)
        if (point.x > 0 ? point.x < 1 : point.x == 0 && height_of(point) != height_of(inside.back()))
            inside.push_back(point);
    inside.push_back({1, lines_of(1, points)});
    return inside;
}

} // namespace

Formula steps_of(const Formula& argument, const Points& points) {
    std::vector<Formula> pieces;
    for (const Point& point : points)
        pieces.push_back(point.y);
    return piecewise(argument, points, pieces);
}

Formula lines_of(const Formula& argument, const Points& points) {
    std::vector<Formula> pieces{height_of(points.front())};
    for (std::size_t n = 1; n < points.size(); ++n) {
        const Point &from = points[n - 1], &to = points[n];
        const double slope = to.x > from.x ? (height_of(to) - height_of(from)) / (to.x - from.x) : 0;
        pieces.push_back(combine(height_of(from), "+", combine(slope, "*", combine(argument, "-", from.x))));
    }
    pieces.emplace_back(height_of(points.back()));
    Formula curve = piecewise(argument, points, pieces);
    curve.may_be_negative = std::ranges::min(points, {}, height_of).y.may_be_negative;
    return curve;
}

Formula drawn_steps(const Points& points) {
    std::vector<Formula> pairs;
    std::vector<double> values;
    std::vector<std::pair<double, double>> shares;
    bool is_whole = true, are_known = true;
    double reached = 0;
    for (const Point& point : points) {
        const double share = (&point == &points.back() ? 1 : std::min(point.x, 1.0)) - reached;
        if (share <= 0)
            continue;
        reached += share;
        pairs.insert(pairs.end(), {point.y, Formula(number_text(share))});
        values.append_range(point.y.values);
        if (const auto value = point.y.value())
            shares.emplace_back(*value, share);
        is_whole &= point.y.is_whole;
        are_known &= !point.y.values.empty();
    }
    if (pairs.size() == 2)
        return pairs.front();
    Formula result = drawn("discrete", pairs);
    result.is_whole = is_whole;
    if (are_known)
        result.set_values(std::move(values));
    if (2 * shares.size() == pairs.size())
        result.shares = std::move(shares);
    return result;
}

Formula drawn_lines(const Points& points) {
    const Points inside = from_zero_to_one(points);
    std::vector<Formula> pairs;
    if (std::ranges::is_sorted(inside, {}, height_of)) {
        for (const Point& point : inside)
            pairs.insert(pairs.end(), {height_of(point), point.x});
        return drawn("empirical", pairs);
    }
    // A curve that falls is no inverse of a distribution, but each of its lines is a uniform draw.
    for (std::size_t n = 1; n < inside.size(); ++n) {
        const auto [low, high] = std::minmax({height_of(inside[n - 1]), height_of(inside[n])});
        pairs.push_back(low < high ? drawn("uniform", {low, high}) : Formula(low));
        pairs.emplace_back(number_text(inside[n].x - inside[n - 1].x));
    }
    return drawn("discrete", pairs);
}

} // namespace takt::gpss
