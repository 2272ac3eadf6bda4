#include "engine/waits/stuck.hpp"

#include "engine/moves/routing.hpp"

namespace takt::inline core {
namespace {

class WaiterFinder {
public:
    WaiterFinder(Run& run, Tick as_of)
        : run_(run), as_of_(as_of), any_holds_units_(std::ranges::any_of(
                                        run.plan->nodes, [](const auto& node) { return !node->claims.empty(); })) {}

    std::vector<Waiter> find() && {
        for (const auto& node : run_.nodes) {
            add_ready(*node);
            node->for_each_held(run_, [&](const Entity& entity) {
                Waiter waiter{node->index, &entity};
                if (add(waiter, entity))
                    keep(std::move(waiter));
            });
            for (const auto& [occupant, needs] : node->stoppages(run_))
                if (occupant.since <= as_of_)
                    add(waiters_.emplace_back(Waiter{node->index, nullptr, {{.needs = needs}}}), occupant, 1);
        }
        return std::move(waiters_);
    }

private:
    void add_ready(const Node& node) {
        const NodePlan& plan = *node.plan;
        const bool are_alike =
            as_of_ == run_.now && !any_holds_units_ && !plan.gathers && !plan.has_servers && !plan.timeout;
        for_each_group(run_, node, [&](const Entity& head, std::int64_t size) {
            Waiter waiter{node.index, &head};
            if (are_alike || plan.asks_each)
                add(waiter, head, size);
            else
                node.ready.lane(head.lane).for_each(run_.entities, [&](const Entity& entity) { add(waiter, entity); });
            if (waiter.entities > 0)
                keep(std::move(waiter));
        });
    }

    void keep(Waiter waiter) {
        waiter.ways = ways_on(run_, *waiter.head);
        waiters_.push_back(std::move(waiter));
    }

    /// One with a timer will move on by itself. False unless all of the entity counts.
    bool add(Waiter& waiter, const Entity& entity, std::int64_t times = 1) {
        bool is_whole = entity.timer == 0;
        if (is_whole)
            for (const Occupant& occupant : run_.nodes[waiter.node].occupants_for(run_, entity))
                occupant.since <= as_of_ ? add(waiter, occupant, times) : void(is_whole = false);
        return is_whole;
    }

    void add(Waiter& waiter, const Occupant& occupant, std::int64_t times) {
        waiter.places.resize(std::max<std::size_t>(waiter.places.size(), occupant.port + 1));
        waiter.places[occupant.port] += occupant.places * times;
        if (occupant.entity == none)
            return;
        waiter.entities += times;
        waiter.units.append_range(occupant.units);
        if (any_holds_units_)
            for (const Index holder : run_.batches.with_contents(run_.entities, run_.entities[occupant.entity]))
                std::ranges::copy(run_.holdings.of(run_.entities[holder]), std::back_inserter(waiter.units));
    }

    Run& run_;
    Tick as_of_;
    bool any_holds_units_;
    std::vector<Waiter> waiters_;
};

} // namespace

std::vector<Waiter> find_waiters(Run& run, Tick as_of) {
    return WaiterFinder(run, as_of).find();
}

void StuckHoldings::count(const Waiter& waiter, int sign) {
    entities_[waiter.node] += sign * waiter.entities;
    auto& places = places_[waiter.node];
    places.resize(std::max(places.size(), waiter.places.size()));
    for (std::size_t port = 0; port < waiter.places.size(); ++port)
        places[port] += sign * waiter.places[port];
    for (const auto [resource, count] : waiter.units)
        units_[resource] += sign * count;
    for (const WayOn& way : waiter.ways)
        for (const Need& need : way.needs)
            if (need.kind == Need::stock && need.port == Need::of_putting)
                lacking_[need.node] += sign;
}

bool StuckHoldings::rule_out(const Need& need) const {
    if (need.kind == Need::units)
        return units_[need.resource] + need.count > plan_.resources[need.resource].most;
    return need.kind == Need::place && need.port < places_[need.node].size() &&
           places_[need.node][need.port] >= need.count;
}

} // namespace takt::inline core
