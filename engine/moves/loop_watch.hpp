#pragma once

#include "engine/model/limits.hpp"
#include "engine/state/run.hpp"

namespace takt::inline core {

/// Stops a run in which entities keep moving while no time passes.
class LoopWatch {
public:
    explicit LoopWatch(Run& run) : run_(run) {}

    /// Of each search, with the node that is about to move, or null if none is. Throws RunFault.
    void note(const Node* mover) {
        if (instant_ != run_.now)
            start();
        else if (run_.agenda.moves() - moves_before_ + ++searches_ > surely_no_loop) [[unlikely]]
            look_closely(mover);
    }

private:
    static constexpr std::int64_t surely_no_loop = limits::entities / 10;

    void start() {
        instant_ = run_.now;
        moves_before_ = run_.agenda.moves();
        last_id_before_ = run_.population.last_id();
        searches_ = idle_searches_ = most_alive_ = 0;
    }
    void look_closely(const Node* mover);

    Run& run_;
    Tick instant_ = no_time;
    std::int64_t moves_before_ = 0;
    std::int64_t last_id_before_ = 0;
    std::int64_t searches_ = 0;
    /// In a row, of those that found no move.
    std::int64_t idle_searches_ = 0;
    std::int64_t most_alive_ = 0;
    /// The blocks that entities have moved from since it was plain that they are in a loop.
    std::vector<Index> looping_;
};

} // namespace takt::inline core
