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
                if (!run_.staff.loan_of(entity))
                    add_held(entity);
            });
            for (const auto& [occupant, needs] : node->stoppages(run_))
                if (occupant.since <= as_of_)
                    add(waiters_.emplace_back(Waiter{node->index, nullptr, {{.needs = needs}}}), occupant, 1);
        }
        for (const Loan& loan : run_.staff.loans)
            if (loan.began <= as_of_)
                add_held(run_.entities[loan.entity]);
        return std::move(waiters_);
    }

private:
    void add_held(const Entity& entity) {
        Waiter waiter{entity.node, &entity};
        if (add(waiter, entity))
            keep(std::move(waiter));
    }

    /// Whether a seize might take such a unit from one who would then not get it back before the entity.
    bool may_be_set_free(Index claimed, const Entity& entity) const {
        const auto has_lower_holder = [&](const Unit& unit) {
            return unit.state == Unit::in_use && unit.taker.use == Taker::seized &&
                   run_.entities[unit.taker.holder].priority < entity.priority;
        };
        return !run_.is_over && std::ranges::any_of(run_.plan->suppliers(claimed), [&](Index resource) {
            return run_.plan->resources[resource].can_be_taken &&
                   std::ranges::any_of(run_.staff[resource].units, has_lower_holder);
        });
    }

    void add_ready(const Node& node) {
        const NodePlan& plan = *node.plan;
        const bool are_alike = as_of_ == run_.now && !any_holds_units_ && !plan.gathers && !plan.has_servers &&
                               !plan.timeout && !plan.keeps_units_while_waiting;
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
        for (WayOn& way : run_.plan->has_loans ? std::span(waiter.ways) : std::span<WayOn>())
            std::erase_if(way.needs, [&](const Need& need) {
                return need.kind == Need::units && may_be_set_free(need.resource, *waiter.head);
            });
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
        if (!occupant.units.empty())
            add_units(waiter, occupant.units, occupant.entity, Taker::work);
        if (any_holds_units_)
            for (const Index holder : run_.batches.with_contents(run_.entities, run_.entities[occupant.entity]))
                add_units(waiter, run_.holdings.of(run_.entities[holder]), holder, Taker::seized);
    }

    void add_units(Waiter& waiter, const auto& counted, Index holder, Taker::Use use) const {
        if (run_.tracks_units)
            waiter.units.append_range(run_.staff.held_by(holder, use));
        else
            for (const Units& units : counted)
                waiter.units.push_back({units});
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
    for (const Grant& held : waiter.units) {
        units_[held.resource] += sign * held.count;
        for (const auto [team, position] : plan_.resources[held.resource].teams)
            units_[team] += sign * held.count;
        if (held.unit != none && sign > 0)
            numbered_.emplace(held.resource, held.unit);
        else
            numbered_.erase({held.resource, held.unit});
    }
    for (const WayOn& way : waiter.ways)
        for (const Need& need : way.needs)
            if (need.kind == Need::stock && need.port == Need::of_putting)
                lacking_[need.node] += sign;
}

bool StuckHoldings::rule_out(const Need& need) const {
    // Any other will do once that one goes off duty.
    if (need.kind == Need::units && need.unit != none)
        return need.unit < plan_.resources[need.resource].fewest && numbered_.contains({need.resource, need.unit});
    if (need.kind == Need::units)
        return units_[need.resource] + need.count > plan_.resources[need.resource].most;
    return need.kind == Need::place && need.port < places_[need.node].size() &&
           places_[need.node][need.port] >= need.count;
}

} // namespace takt::inline core
