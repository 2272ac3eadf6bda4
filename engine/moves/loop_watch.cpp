#include "engine/moves/loop_watch.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {

/// Each entity may pass every node a few times in an instant. Beyond that, notes who is moving, and then gives up.
void LoopWatch::look_closely(const Node* mover) {
    const Plan& plan = *run_.plan;
    idle_searches_ = mover ? 0 : idle_searches_ + 1;
    // Pausing can change what a number of servers reads, which can bring the servers back, and so on.
    if (idle_searches_ > surely_no_loop) {
        const auto of_servers = std::ranges::find_if(plan.followers, [&](const Follower& follower) {
            return follower.node != none && plan[follower.node].has_servers;
        });
        run_.fault(of_servers == plan.followers.end() ? 0 : of_servers->node,
                   "no time passes, since the number on duty depends on itself");
    }
    const std::int64_t created = run_.population.last_id() - last_id_before_;
    const std::int64_t moves = run_.agenda.moves() - moves_before_ - surely_no_loop;
    most_alive_ = std::max(most_alive_, run_.population.alive());
    if (moves < (most_alive_ + created) * (2 * plan.size() + 8) && created <= limits::entities)
        return;
    if (!mover)
        return;
    // So that every move is found by a search, and is seen here.
    run_.agenda.call_for_search();
    looping_.push_back(mover->plan->block);
    if (looping_.size() < 1000)
        return;
    std::vector<std::string> names;
    for (const Index block : std::set(looping_.begin(), looping_.end()))
        names.push_back(plan.outline.model.blocks[block].name);
    throw RunFault(
        fmt::format(R"(no time passes at {}: entities keep moving through "{}". Give one of these blocks a time.)",
                    run_.time_text(run_.now), fmt::join(names, R"(", ")")),
        names);
}

} // namespace takt::inline core
