#include "engine/moves/loans.hpp"

#include "engine/moves/allotment.hpp"
#include "engine/moves/routing.hpp"
#include "engine/moves/staffing.hpp"
#include "engine/moves/travel.hpp"

namespace takt::inline core {
namespace {

const Unit& unit_of(const Run& run, const Grant& grant) {
    return run.staff[grant.resource].units[grant.unit];
}

/// The lowest priority gives way first, then the latest to have seized, then the highest id.
Grants units_to_be_had(const Run& run, const Allotment& allotment, double priority) {
    Grants found;
    for (const Grant& lack : allotment.lacks()) {
        for (const Index resource : run.plan->suppliers(lack.resource)) {
            for (Index number = 0; const Unit& unit : run.staff[resource].units) {
                if (unit.state == Unit::in_use && unit.taker.use == Taker::seized)
                    if (const Entity& holder = run.entities[unit.taker.holder];
                        holder.priority < priority && (*run.plan)[holder.node].can_stand_still)
                        found.push_back({{resource, 1}, number});
                ++number;
            }
        }
    }
    const auto weakness = [&](const Grant& grant) {
        const Unit& unit = unit_of(run, grant);
        const Entity& holder = run.entities[unit.taker.holder];
        return std::tuple(holder.priority, -unit.since, -holder.id, grant.resource, grant.unit);
    };
    std::ranges::sort(found, {}, weakness);
    found.erase(std::ranges::unique(found, {}, weakness).begin(), found.end());
    return found;
}

/// Nothing if all that could be had would not be enough.
std::optional<Grants> units_to_borrow(Run& run, const Claims& claims, const Entity& entity) {
    Grants spared;
    std::optional<Allotment> allotment(std::in_place, run, claims, &entity);
    for (const Grant& unit : units_to_be_had(run, *allotment, entity.priority)) {
        if (allotment->is_helped_by(unit)) {
            spared.push_back(unit);
            allotment.emplace(run, claims, &entity, spared);
        }
    }
    if (!allotment->lacks().empty())
        return std::nullopt;
    return spared;
}

/// One entity more or fewer is ready there.
void announce_readiness(Run& run, Node& node) {
    run.agenda.wake(node);
    run.tell(node.plan->on_leave);
    if (node.only_way.to)
        run.agenda.review(*node.only_way.to);
}

Loan& make_stand_still(Run& run, Entity& entity, Node& lender) {
    std::vector<Loan>& loans = run.staff.loans;
    if (const auto open = std::ranges::find(loans, entity.index, &Loan::entity); open != loans.end())
        return *open;
    Node& node = run.nodes[entity.node];
    Loan loan{entity.index, lender.index, run.now, {}, entity.is_ready(), entity.since};
    if (loan.was_ready) {
        node.ready.remove(run.entities, entity);
        announce_readiness(run, node);
    }
    // Servers keep their own order of the work that waits.
    if (loan.was_ready || !node.plan->has_servers)
        entity.since = run.now;
    loan.due = node.stand_still(run, entity);
    lender.has_other_moves = true;
    run.agenda.wake(lender);
    return loans.emplace_back(std::move(loan));
}

std::int64_t lost_of(const Loan& loan, Index resource) {
    return std::ranges::count(loan.lost, resource, &Grant::resource);
}

} // namespace

bool can_borrow(Run& run, const Claims& claims, const Entity& entity) {
    return units_to_borrow(run, claims, entity).has_value();
}

void borrow(Run& run, const Claims& claims, const Entity& entity, Node& lender) {
    for (const Grant& unit : units_to_borrow(run, claims, entity).value_or(Grants())) {
        Entity& victim = run.entities[unit_of(run, unit).taker.holder];
        const auto is_that = [&](const Grant& held) {
            return held.resource == unit.resource && held.unit == unit.unit;
        };
        Loan& loan = make_stand_still(run, victim, lender);
        loan.seized_at = unit_of(run, unit).taker.node;
        loan.lost.push_back(*std::ranges::find_if(run.staff.held_by(victim.index, Taker::seized), is_that));
        return_seized_unit(run, victim.index, unit.resource, unit.unit);
    }
}

Move best_repayment(Run& run, const Node& lender) {
    constexpr MoveClass move_class = MoveClass::work_or_queue;
    Entity* first = nullptr;
    for (const Loan& loan : run.staff.loans) {
        const auto is_free = [&](const Grant& lost) {
            return run.resources[lost.resource].free() >= lost_of(loan, lost.resource);
        };
        Entity& entity = run.entities[loan.entity];
        if (loan.lender == lender.index && std::ranges::all_of(loan.lost, is_free) &&
            (!first || Precedence(move_class, entity) < Precedence(move_class, *first)))
            first = &entity;
    }
    return first ? Move{move_class, true, first} : Move();
}

void repay(Run& run, Entity& entity, Node& lender) {
    run.agenda.count_move();
    run.agenda.hold();
    std::vector<Loan>& loans = run.staff.loans;
    const auto open = std::ranges::find(loans, entity.index, &Loan::entity);
    const Loan loan = std::move(*open);
    loans.erase(open);
    lender.has_other_moves = std::ranges::contains(loans, lender.index, &Loan::lender);
    run.agenda.wake(lender);
    for (const Grant& lost : loan.lost)
        grant(run, lost, {Taker::seized, loan.seized_at, entity.index});
    Node& node = run.nodes[entity.node];
    if (loan.was_ready) {
        entity.since = loan.since;
        node.ready.insert(run.entities, entity, lane_for(run, node, entity));
        announce_readiness(run, node);
    }
    node.go_on(run, entity, loan.due, arrival_of(run, run.staff.held_by(entity.index, Taker::seized)) - loan.began);
}

Wait wait_for_repayment(const Run& run, const Loan& loan) {
    Wait wait{"It stands still, since a more urgent entity has taken its " +
              run.plan->resource_name(loan.lost.front().resource)};
    for (const Grant& lost : loan.lost)
        wait.needs.push_back({.kind = Need::units,
                              .is_met = run.resources[lost.resource].free() >= lost_of(loan, lost.resource),
                              .node = run.entities[loan.entity].node,
                              .resource = lost.resource,
                              .count = lost_of(loan, lost.resource)});
    return wait;
}

} // namespace takt::inline core
