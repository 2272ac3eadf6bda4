#pragma once

#include "engine/waits/stuck.hpp"

#include <set>

namespace takt::inline core {

/// Nodes, each with a port.
using Inlets = std::set<std::pair<Index, Index>>;

/// Entering a node also reaches the stocks that it takes from or puts into, at the ports of their needs.
void add_stocks_of(const NodePlan& node, Inlets& inlets);

/// Where some of a run's entities could yet get, and the bounds within which they could move what gates read.
class Prospects {
public:
    enum class Movers {
        /// Those that are not stuck, and those yet to be created, as far as the stuck let them.
        others,
        /// The same if no generator were ever done. A gate that these could open only has leftovers behind it.
        others_without_end,
        /// The stuck too, with nothing in their way.
        everybody
    };

    Prospects(Run& run, const StuckHoldings& stuck, Movers movers);

    bool reaches(Index node, Index port) const { return inlets_.contains({node, port}); }
    /// Whether a need of a gate could be met for the entity, or with null for any.
    bool may_meet(const Need& need, const Entity* entity) const;
    std::int64_t work() const { return work_; }

private:
    std::int64_t staying_in(Index node) const { return movers_ == Movers::everybody ? 0 : stuck_.entities_in(node); }
    bool has_movers(Index node) const { return run_.nodes[node].inside.value() > staying_in(node); }
    void spread();
    bool is_passable(Index from, const LinkPlan& link) const;
    bool widen_variables();
    std::optional<Range> known_range(const Term& term, const Entity* entity) const;
    Range range_of_state(Reading reading) const;

    Run& run_;
    const Plan& plan_;
    const StuckHoldings& stuck_;
    Movers movers_;
    /// Nothing moves and nothing is yet to come.
    bool is_quiet_ = true;
    std::vector<Index> sources_;
    std::vector<bool> is_entered_;
    Inlets inlets_;
    std::vector<Range> variables_;
    std::int64_t work_ = 0;
};

} // namespace takt::inline core
