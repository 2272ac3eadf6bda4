#include "ui/floor/traffic.hpp"

#include "engine/floor/ways.hpp"
#include "engine/run/simulation.hpp"
#include "ui/playback/moment.hpp"

#include <algorithm>

namespace takt::ui {

LegCounts legs_of(const std::vector<Traffic>& traffic, const Ways& ways) {
    LegCounts counts;
    for (const auto& [from, to, journeys] : traffic) {
        const std::vector<int> way = ways.way(from, to);
        for (std::size_t n = 1; n < way.size(); ++n)
            counts[std::minmax(way[n - 1], way[n])] += journeys;
    }
    return counts;
}

LegCounts count_traffic(Crew& crew, const SharedPlan& plan) {
    constexpr std::int64_t between_looks = 20'000;
    const Outline& shape = outline(*plan);
    Simulation run(plan);
    if (!std::ranges::contains(shape.model.blocks, BlockKind::transport, &Block::kind) &&
        run.snapshot(1, 0).travellers.empty())
        return {};
    while (!crew.cancelled() && !replay_until(run, never, between_looks)) {
    }
    return legs_of(run.snapshot(1, 0).traffic, *shape.ways);
}

} // namespace takt::ui
