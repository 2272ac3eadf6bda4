#pragma once

#include "engine/moves/loop_watch.hpp"

namespace takt::inline core {

/// Finds the next move of an instant when more than one node may have one.
///
/// A node is examined when something has woken it, and again after each move while it has one of its own. Those that
/// wait for units, and where many can move all but the best few, lie in waitlists until their turn comes near.
class Search {
public:
    explicit Search(Run& run) : run_(run), loop_watch_(run) {}

    /// Does nothing if there is none.
    void make_next_move();

private:
    void follow_changes();
    void examine_awake(bool may_park);
    bool wake_next_listed();
    Precedence precedence_for_parking(Node& node, const Move& move);
    void put_back();

    Run& run_;
    LoopWatch loop_watch_;
    /// The best so far, and all nodes that have a move and are not parked.
    Move best_;
    Node* best_node_ = nullptr;
    std::vector<Node*> movable_;
};

} // namespace takt::inline core
