#pragma once

#include "engine/waits/ways.hpp"

#include <map>
#include <set>

namespace takt::inline core {

/// Entities that are stuck or let off together, or a server that awaits its repair.
struct Waiter {
    Index node;
    /// The first of the entities; null for a server.
    const Entity* head = nullptr;
    std::vector<WayOn> ways;
    std::int64_t entities = 0;
    /// By port.
    std::vector<std::int64_t> places = {};
    Grants units = {};

    /// It waits for others to come, which by itself may only mean that it is left over.
    bool gathers() const { return !ways.empty() && !ways[0].needs.empty() && ways[0].needs[0].kind == Need::arrivals; }
};

/// All that wait for more than time, and have done so since `as_of` or earlier.
std::vector<Waiter> find_waiters(Run& run, Tick as_of);

/// What those who are taken to be stuck keep from all others.
class StuckHoldings {
public:
    explicit StuckHoldings(const Plan& plan)
        : plan_(plan), entities_(plan.size()), places_(plan.size()), units_(plan.resources.size()) {}

    /// `sign` is 1 for one that is stuck, and -1 when it is let off.
    void count(const Waiter& waiter, int sign);

    std::int64_t entities_in(Index node) const { return entities_[node]; }
    std::int64_t units_of(Index resource) const { return units_[resource]; }
    /// Whether any of them waits for more of the stock.
    bool lack(Index stock) const { return lacking_.contains(stock) && lacking_.at(stock) > 0; }
    /// Whether they leave too few places or units. False for any other need.
    bool rule_out(const Need& need) const;

private:
    const Plan& plan_;
    std::vector<std::int64_t> entities_;
    /// By node and port.
    std::vector<std::vector<std::int64_t>> places_;
    /// By resource or team, and those that are numbered.
    std::vector<std::int64_t> units_;
    std::map<Index, std::int64_t> lacking_;
    std::set<std::pair<Index, Index>> numbered_;
};

} // namespace takt::inline core
