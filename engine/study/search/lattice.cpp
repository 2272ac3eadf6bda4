#include "engine/study/search/lattice.hpp"

#include <algorithm>

namespace takt {

Lattice::Lattice(const Goal& goal, const Trials& trials) : trials_(trials) {
    constexpr double most_listed = 20'000;
    double size = 1;
    for (const SearchRange& range : goal.ranges) {
        size *= static_cast<double>(last_.emplace_back(range.steps()) + 1);
        while ((std::int64_t{8} << top_level_) <= last_.back())
            ++top_level_;
    }
    if (size > most_listed)
        return;
    listed_.emplace();
    Point point(dimensions());
    for (std::size_t turned = 0; turned < point.size();) {
        if (allows(point))
            listed_->push_back(point);
        for (turned = 0; turned < point.size() && ++point[turned] > last_[turned]; ++turned)
            point[turned] = 0;
    }
}

double Lattice::reach(std::size_t dimension, int level) const {
    return static_cast<double>(std::clamp<std::int64_t>(last_[dimension], 1, std::int64_t{1} << level));
}

std::optional<std::vector<Point>> Lattice::all(std::size_t most) const {
    return listed_ && listed_->size() <= most ? listed_ : std::nullopt;
}

std::optional<Point> Lattice::middle() const {
    Point point = last_;
    for (std::int64_t& value : point)
        value /= 2;
    if (listed_ && !listed_->empty())
        return std::ranges::min(*listed_, {}, [&](const Point& other) {
            std::int64_t distance = 0;
            for (std::size_t n = 0; n < other.size(); ++n)
                distance += (other[n] - point[n]) * (other[n] - point[n]);
            return distance;
        });
    // The values move in turn, so that a total is shared out evenly.
    double least = trials_.shortfall(point);
    for (int level = top_level_; level >= 0 && least > 0;) {
        const double before = least;
        for (std::size_t n = 0; n < point.size(); ++n) {
            for (const int direction : {-1, 1}) {
                const Point other = moved(point, n, direction, level);
                if (const double missing = trials_.shortfall(other); missing < least)
                    std::tie(point, least) = std::pair(other, missing);
            }
        }
        level -= least == before;
    }
    return least == 0 ? std::optional(point) : std::nullopt;
}

Point Lattice::moved(Point point, std::size_t dimension, std::int64_t direction, int level) const {
    point[dimension] =
        std::clamp<std::int64_t>(point[dimension] + direction * (std::int64_t{1} << level), 0, last_[dimension]);
    return point;
}

std::vector<Point> Lattice::neighbours(const Point& point, int level) const {
    std::vector<Point> points;
    for (std::size_t first = 0; first < point.size(); ++first) {
        for (const int direction : {-1, 1}) {
            const Point one = points.emplace_back(moved(point, first, direction, level));
            for (std::size_t second = 0; second < first; ++second) {
                points.push_back(moved(one, second, -direction, level));
                points.push_back(moved(one, second, direction, level));
            }
        }
    }
    return points;
}

std::vector<Point> Lattice::stencil(const Point& point, int level) const {
    std::vector<Point> points;
    for (std::size_t first = 0; first < point.size(); ++first) {
        for (const int direction : {-1, 1}) {
            // Where a value may not move alone, the next one that can makes up for it.
            const Point one = moved(point, first, direction, level);
            std::vector<Point> ways{one};
            for (std::size_t later = 1; later < point.size() && one != point; ++later)
                for (const int other_direction : {-direction, direction})
                    ways.push_back(moved(one, (first + later) % point.size(), other_direction, level));
            if (const auto way = std::ranges::find_if(ways, [&](const Point& each) { return allows(each); });
                way != ways.end())
                points.push_back(*way);
        }
    }
    return points;
}

} // namespace takt
