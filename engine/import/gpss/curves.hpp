#pragma once

#include "engine/import/gpss/formula.hpp"

// A FUNCTION, exactly as its points are written. Beyond the first and the last, it keeps their values.
namespace takt::gpss {

struct Point {
    double x = 0;
    Formula y;
};

/// In the order of x, and at least one.
using Points = std::vector<Point>;

/// The y of the first point whose x is at least the argument.
Formula steps_of(const Formula& argument, const Points& points);
/// Straight lines between the points.
Formula lines_of(const Formula& argument, const Points& points);

/// The same for an argument that is uniform from 0 to 1.
Formula drawn_steps(const Points& points);
Formula drawn_lines(const Points& points);

} // namespace takt::gpss
