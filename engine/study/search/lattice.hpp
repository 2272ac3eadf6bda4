#pragma once

#include "engine/study/search/trials.hpp"

namespace takt {

/// The points of a goal's ranges, and the moves among them. A move at level n is 2 to the power of n steps long.
class Lattice {
public:
    /// `trials` tell which points the constraints allow without a simulation.
    Lattice(const Goal& goal, const Trials& trials);

    std::size_t dimensions() const { return last_.size(); }
    /// Its moves are at most a quarter of the widest range.
    int top_level() const { return top_level_; }
    /// The length of a move of one value, which a narrow range cuts short.
    double reach(std::size_t dimension, int level) const;
    bool allows(const Point& point) const { return trials_.shortfall(point) == 0; }

    /// All the allowed points. Nothing if they are more than this many.
    std::optional<std::vector<Point>> all(std::size_t most) const;
    /// An allowed point near the middle, if one is found.
    std::optional<Point> middle() const;

    /// One value goes up or down; or one goes up as another goes down, which keeps a total; or two go together.
    /// They need not be allowed.
    std::vector<Point> neighbours(const Point& point, int level) const;
    /// The few allowed neighbours that show the slope and the bend along each value.
    std::vector<Point> stencil(const Point& point, int level) const;

private:
    Point moved(Point point, std::size_t dimension, std::int64_t direction, int level) const;

    const Trials& trials_;
    Point last_;
    int top_level_ = 0;
    /// The allowed ones, if the ranges are small enough to go through.
    std::optional<std::vector<Point>> listed_;
};

} // namespace takt
