#pragma once

#include "engine/study/search/lattice.hpp"
#include "engine/study/search/standings.hpp"

namespace takt {

/// What the candidates around a centre say of the points between and just beyond them: for the cost and for each
/// constraint's slack, a quadratic that is fitted to their gaps from the centre.
class Surface {
public:
    /// The centre must have figures. The surface holds for two moves of this level to each side.
    Surface(const Lattice& lattice, const Candidates& candidates, const Standings& standings, const Candidate& centre,
            std::size_t constraints, int level);

    /// Untried points that should beat the centre, the best first.
    std::vector<Point> improvements(std::size_t most) const;
    /// The best untried points, whether or not they should beat it; and those of a lower cost that come nearest to
    /// meeting the constraints.
    std::vector<Point> near_things(std::size_t most_of_each) const;

private:
    /// Less is better, the first counting most.
    using Merit = std::array<double, 3>;

    std::vector<double> terms_at(const Point& point) const;
    double distance_to(const Point& point) const;
    /// With `must_save`, a cost below the centre's comes before the constraints.
    Merit merit_of(const Point& point, bool must_save) const;
    std::vector<Point> best_untried(std::size_t most, bool must_save, const Merit& worst) const;

    const Lattice& lattice_;
    const Candidates& candidates_;
    Point centre_;
    int level_;
    /// For the cost and then each slack: its value at the centre, and a coefficient for each term.
    std::vector<double> at_centre_;
    std::vector<std::vector<double>> coefficients_;
    /// Costs that differ by less than this are the same.
    double cost_grain_ = 1e-300;
};

} // namespace takt
