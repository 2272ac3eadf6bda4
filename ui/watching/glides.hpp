#pragma once

#include "engine/state/views.hpp"
#include "ui/watching/cast.hpp"

#include <span>

namespace takt::ui {

/// The tokens that are on their way between blocks. A move takes no model time, so this is only a picture of moves that
/// have been made: it runs by the wall clock, and a token that falls behind hurries.
class Glides {
public:
    void add(std::span<const TraceEvent> events, const Cast& cast);
    /// Moves every token on, by so many times an ordinary hop.
    void advance(double hops, const Diagram& diagram);
    void clear() { glides_.clear(); }
    void forget_paths() { tracks_.clear(); }

    bool empty() const { return glides_.empty(); }
    bool contains(std::int64_t entity) const { return glides_.contains(entity); }

    struct Placed {
        Token token;
        QPointF at;
    };
    std::vector<Placed> places(const Diagram& diagram);

private:
    using Hop = std::pair<int, int>;
    struct Glide {
        Token token;
        std::vector<Hop> hops;
        /// Along the first hop, from 0 to 1.
        double progress = 0;
    };
    /// Points at even distances along a path.
    struct Track {
        std::vector<QPointF> points;
        double length = 0;
    };

    const Track& track(Hop hop, const Diagram& diagram);

    std::unordered_map<std::int64_t, Glide> glides_;
    QHash<Hop, Track> tracks_;
};

} // namespace takt::ui
