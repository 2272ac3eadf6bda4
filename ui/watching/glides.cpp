#include "ui/watching/glides.hpp"

#include <cmath>

namespace takt::ui {

void Glides::add(std::span<const TraceEvent> events, const Cast& cast) {
    constexpr std::size_t most_glides = 5000;
    constexpr std::size_t most_hops = 6;
    for (const TraceEvent& event : events) {
        if (event.kind != TraceEvent::Kind::entered || event.from < 0 ||
            (glides_.size() >= most_glides && !contains(event.entity)))
            continue;
        const std::optional<Hop> hop = cast.hop(event.from, event.block);
        if (!hop)
            continue;
        Glide& glide = glides_[event.entity];
        glide.token = token_in(event);
        glide.hops.push_back(*hop);
        if (glide.hops.size() > most_hops)
            glide.hops.erase(glide.hops.begin());
    }
}

void Glides::advance(double hops, const Diagram& diagram) {
    constexpr double ordinary_length = 200;
    for (auto next = glides_.begin(); next != glides_.end();) {
        Glide& glide = next->second;
        // A long way takes longer, but not in proportion.
        const double way = std::sqrt(track(glide.hops.front(), diagram).length / ordinary_length);
        glide.progress += hops * glide.hops.size() / std::clamp(way, 0.5, 2.0);
        if (glide.progress >= 1) {
            glide.progress = 0;
            glide.hops.erase(glide.hops.begin());
        }
        next = glide.hops.empty() ? glides_.erase(next) : std::next(next);
    }
}

std::vector<Glides::Placed> Glides::places(const Diagram& diagram) {
    std::vector<Placed> placed;
    for (const auto& [id, glide] : glides_) {
        const std::vector<QPointF>& points = track(glide.hops.front(), diagram).points;
        const double along = glide.progress * (points.size() - 1);
        const auto before = static_cast<std::size_t>(along);
        placed.push_back({glide.token, points[before] + (points[before + 1] - points[before]) * (along - before)});
    }
    return placed;
}

const Glides::Track& Glides::track(Hop hop, const Diagram& diagram) {
    Track& track = tracks_[hop];
    if (track.points.empty()) {
        const QPainterPath path = diagram.path_between(hop.first, hop.second);
        track.length = path.length();
        const int pieces = std::clamp(static_cast<int>(track.length / 10), 2, 100);
        for (int n = 0; n <= pieces; ++n)
            track.points.push_back(path.pointAtPercent(path.percentAtLength(track.length * n / pieces)));
    }
    return track;
}

} // namespace takt::ui
