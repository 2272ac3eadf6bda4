// Takes all who wait to be stuck, and lets off each that would have a way on if only those who are still stuck stayed
// put. Whoever is left can never move.
//
// Places and units are out of reach if the stuck have too many of them. A gate is, if only the stuck could open it.
// Those who wait for others to come are stuck if some who are stuck are on their way, and nobody else can get there.
// So are those who wait for somebody to put into a stock, or to take from it.
#include "engine/waits/deadlock.hpp"

#include "engine/plan/graph.hpp"
#include "engine/waits/deadlock_message.hpp"
#include "engine/waits/prospects.hpp"

namespace takt::inline core {
namespace {

class DeadlockSearch {
public:
    /// It looks only at those who have been waiting since `as_of` or earlier.
    DeadlockSearch(Run& run, Tick as_of)
        : run_(run), plan_(*run.plan), as_of_(as_of), waiters_(find_waiters(run, as_of)), stuck_(plan_),
          work_(plan_.size()) {
        for (const Waiter& waiter : waiters_) {
            stuck_.count(waiter, 1);
            work_ += 2 + std::ssize(waiter.units);
        }
        do
            let_off_by_places_and_units();
        while (found() && (let_off_at_gates() || let_off_gathering()));
    }

    bool found() const {
        return std::ranges::any_of(waiters_, [](const Waiter& waiter) { return waiter.head && !waiter.gathers(); });
    }
    std::int64_t work() const { return work_; }

    [[noreturn]] void report() {
        std::vector<Holdup> holdups;
        for (const Waiter& waiter : waiters_) {
            for (const WayOn& way : waiter.ways) {
                const auto first = [&](Need::Kind kind) {
                    return std::ranges::find_if(
                        way.needs, [&](const Need& need) { return need.kind == kind && is_out_of_reach(need); });
                };
                for (const Need::Kind kind : {Need::units, Need::place, Need::gate, Need::stock, Need::arrivals}) {
                    if (const auto need = first(kind); need != way.needs.end()) {
                        holdups.push_back({&waiter, &*need});
                        break;
                    }
                }
            }
        }
        report_deadlock(run_, waiters_, holdups, as_of_);
    }

private:
    /// A gate that is shut, and more arrivals, count as out of reach until they are found not to be.
    bool is_out_of_reach(const Need& need) const {
        return need.kind == Need::gate || need.kind == Need::arrivals || need.kind == Need::stock
                   ? !need.is_met
                   : stuck_.rule_out(need);
    }

    /// Those for whom no way will ever open do not wait for anybody.
    bool is_held_up(const Waiter& waiter) const {
        return !waiter.ways.empty() && std::ranges::all_of(waiter.ways, [&](const WayOn& way) {
            return std::ranges::any_of(way.needs, [&](const Need& need) { return is_out_of_reach(need); });
        });
    }

    /// False if none is let off.
    bool let_off() {
        work_ += std::ssize(waiters_);
        return 0 < std::erase_if(waiters_, [&](const Waiter& waiter) {
                   const bool goes = !is_held_up(waiter);
                   if (goes)
                       stuck_.count(waiter, -1);
                   return goes;
               });
    }

    void let_off_by_places_and_units() {
        // The search goes back and forth, so that a chain in either direction comes undone in one pass.
        bool is_reversed = false;
        for (; let_off(); is_reversed = !is_reversed)
            std::ranges::reverse(waiters_);
        if (is_reversed)
            std::ranges::reverse(waiters_);
    }

    /// Visits the needs of this kind that are not met, each with its waiter. Says whether there are any.
    bool for_each_unmet(Need::Kind kind, const auto& visit) {
        bool any = false;
        for (Waiter& waiter : waiters_)
            for (WayOn& way : waiter.ways)
                for (Need& need : way.needs)
                    if (need.kind == kind && !need.is_met)
                        any = true, visit(need, waiter);
        return any;
    }

    bool let_off_at_gates() {
        if (!for_each_unmet(Need::gate, [](Need&, Waiter&) {}))
            return false;
        const Prospects others(run_, stuck_, Prospects::Movers::others_without_end);
        work_ += others.work();
        for_each_unmet(Need::gate,
                       [&](Need& need, Waiter& waiter) { need.is_met = others.may_meet(need, waiter.head); });
        if (let_off())
            return true;
        const Prospects everybody(run_, stuck_, Prospects::Movers::everybody);
        work_ += everybody.work();
        for (Waiter& waiter : waiters_) {
            std::erase_if(waiter.ways, [&](const WayOn& way) {
                return std::ranges::any_of(way.needs, [&](const Need& need) {
                    return need.kind == Need::gate && !need.is_met && !everybody.may_meet(need, waiter.head);
                });
            });
        }
        return let_off();
    }

    bool let_off_gathering() {
        const auto any_unmet = [&](Need::Kind kind) { return for_each_unmet(kind, [](Need&, Waiter&) {}); };
        if (!any_unmet(Need::arrivals) && !any_unmet(Need::stock))
            return false;
        const Inlets wanted = wanted_by_the_stuck();
        const Prospects others(run_, stuck_, Prospects::Movers::others);
        work_ += others.work();
        for (const Need::Kind kind : {Need::arrivals, Need::stock})
            for_each_unmet(kind, [&](Need& need, Waiter&) {
                need.is_met = !wanted.contains({need.node, need.port}) || others.reaches(need.node, need.port);
            });
        return let_off();
    }

    /// Where stuck entities would go. A way that may be meant only for others is left out, so that parts which are
    /// merely left over make no deadlock.
    Inlets wanted_by_the_stuck() {
        Inlets inlets;
        std::vector<Index> next;
        const auto add = [&](Index to, Index port) {
            if (inlets.emplace(to, port).second)
                next.push_back(to);
        };
        for (const Waiter& waiter : waiters_) {
            if (!waiter.head || waiter.gathers())
                continue;
            for (const WayOn& way : waiter.ways)
                way.to == none ? next.push_back(waiter.node) : add(way.to, way.port);
            for (const Step* step = &plan_.steps[waiter.head->step]; step->node != none; ++step) {
                if (!step->has_when && !step->has_alternatives)
                    add(step->node, 0);
                if (step->has_next)
                    break;
            }
        }
        work_ += std::ssize(reachable(next, [&](Index n, auto visit) {
            for (const LinkPlan& link : plan_[n].links) {
                if (link.when.usage().entity)
                    break;
                inlets.emplace(link.to, link.port);
                visit(link.to);
            }
        }));
        for (const auto& [node, port] : Inlets(inlets))
            add_stocks_of(plan_[node], inlets);
        return inlets;
    }

    Run& run_;
    const Plan& plan_;
    Tick as_of_;
    std::vector<Waiter> waiters_;
    StuckHoldings stuck_;
    std::int64_t work_;
};

} // namespace

std::int64_t check_for_deadlock(Run& run) {
    if (const DeadlockSearch search(run, run.now); !search.found())
        return search.work();
    // The stuck have not moved since, so the present also shows when there were first enough of them.
    Tick earliest = 0;
    for (Tick latest = run.now; earliest < latest;) {
        if (const Tick middle = earliest + (latest - earliest) / 2; DeadlockSearch(run, middle).found())
            latest = middle;
        else
            earliest = middle + 1;
    }
    DeadlockSearch(run, earliest).report();
}

} // namespace takt::inline core
