#include "engine/waits/deadlock_message.hpp"

#include "engine/plan/graph.hpp"
#include "engine/waits/deadlock.hpp"

#include <fmt/format.h>

#include <set>

namespace takt::inline core {
namespace {

/// Knows the nodes whose stuck entities are to blame for a holdup.
class Culprits {
public:
    Culprits(const Plan& plan, const std::vector<Waiter>& stuck) : holders_(plan.resources.size()) {
        for (const Waiter& waiter : stuck) {
            for (const Grant& held : waiter.units) {
                holders_[held.resource].push_back(waiter.node);
                for (const auto [team, position] : plan.resources[held.resource].teams)
                    holders_[team].push_back(waiter.node);
            }
            if (!waiter.gathers())
                on_their_way_.push_back(waiter.node);
            if (!plan[waiter.node].supply)
                openers_.push_back(waiter.node);
        }
        std::ranges::for_each(holders_, sort_and_unique);
        sort_and_unique(on_their_way_);
        sort_and_unique(openers_);
    }

    std::span<const Index> of(const Holdup& holdup) const {
        switch (holdup.need->kind) {
        case Need::place: return {&holdup.need->node, 1};
        case Need::units: return holders_[holdup.need->resource];
        case Need::gate: return openers_.empty() ? on_their_way_ : openers_;
        case Need::stock:
        case Need::arrivals: break;
        }
        return on_their_way_;
    }

private:
    /// By resource.
    std::vector<std::vector<Index>> holders_;
    std::vector<Index> on_their_way_;
    std::vector<Index> openers_;
};

/// Empty for the wait of a machine group's queue for its own machines.
std::string holdup_text(const Plan& plan, const Holdup& holdup) {
    const Waiter& waiter = *holdup.waiter;
    const Need& need = *holdup.need;
    const std::string& name = plan.name_of(waiter.node);
    const bool is_ready = waiter.head && waiter.head->is_ready();
    switch (need.kind) {
    case Need::place:
        if (!is_ready)
            return fmt::format(R"(interrupted work in "{}" waits for a server)", name);
        return plan[need.node].continues_block && need.node == waiter.node + 1
                   ? ""
                   : fmt::format(R"("{}" waits for a place in "{}")", name, plan.name_of(need.node));
    case Need::units:
        return fmt::format(R"("{}" waits for {}"{}" {})", name, need.unit == none ? "" : "the same ",
                           plan.resource_name(need.resource),
                           is_ready      ? fmt::format(R"(to enter "{}")", plan.name_of(need.node))
                           : waiter.head ? "to go on with its work"
                                         : "for a repair");
    case Need::gate:
        return fmt::format(R"("{}" waits {} {})", name, need.truth ? "until" : "as long as",
                           need.link->when.origin->text);
    case Need::stock:
        return fmt::format(R"("{}" waits for {} "{}")", name, need.port == Need::of_putting ? "more of" : "room in",
                           plan.name_of(need.node));
    case Need::arrivals: break;
    }
    return fmt::format(R"("{}" waits for more {})", name,
                       plan[waiter.node].joins ? "parts"
                       : is_ready              ? "to fill a load"
                                               : "members");
}

/// Each after one that waits for it, as far as a loop allows.
std::vector<Holdup> holdups_in_loops(const Plan& plan, const Culprits& culprits, const std::vector<Holdup>& holdups) {
    std::vector<std::vector<Holdup>> by_node(plan.size());
    std::vector<std::int64_t> waited_for(plan.size());
    std::set<std::tuple<Index, Need::Kind, Index, Index, const LinkPlan*, bool>> seen;
    for (const Holdup& holdup : holdups) {
        const auto& [waiter, need] = holdup;
        if (!seen.emplace(waiter->node, need->kind, need->node, need->resource, need->link, !waiter->head).second)
            continue;
        by_node[waiter->node].push_back(holdup);
        for (const Index culprit : culprits.of(holdup))
            ++waited_for[culprit];
    }
    // Takes a node's holdups away, and visits their culprits.
    const auto take = [&](Index n, auto visit) {
        for (const Holdup& holdup : std::exchange(by_node[n], {}))
            std::ranges::for_each(culprits.of(holdup), visit);
    };
    std::vector<Index> last_in_line;
    for (Index n = 0; n < plan.size(); ++n)
        if (waited_for[n] == 0)
            last_in_line.push_back(n);
    reachable(last_in_line, [&](Index n, auto visit) {
        take(n, [&](Index culprit) {
            if (--waited_for[culprit] == 0)
                visit(culprit);
        });
    });
    std::vector<Holdup> found;
    for (const Holdup& first : holdups) {
        reachable({first.waiter->node}, [&](Index n, auto visit) {
            found.insert(found.end(), by_node[n].begin(), by_node[n].end());
            take(n, visit);
        });
    }
    return found;
}

std::string remedy(const Plan& plan, const std::vector<Holdup>& loops) {
    const auto first = [&](Need::Kind kind) -> const Need* {
        const auto found = std::ranges::find(loops, kind, [](const Holdup& holdup) { return holdup.need->kind; });
        return found == loops.end() ? nullptr : found->need;
    };
    if (const Need* lack = first(Need::units))
        return fmt::format(R"(Release "{}" sooner, or {}.)", plan.resource_name(lack->resource),
                           lack->unit == none ? "add units of it" : "let any of its units do");
    if (const Need* gate = first(Need::gate))
        return fmt::format(
            R"(Only entities that wait could open the way from "{}". Let its condition pass more of them.)",
            plan.name_of(gate->node));
    if (const Need* stock = first(Need::stock))
        return fmt::format(
            fmt::runtime(stock->port == Need::of_putting
                             ? R"(Only entities that wait would put into "{}". Start it with more, or put back sooner.)"
                             : R"(Only entities that wait would take from "{}". Raise its capacity.)"),
            plan.name_of(stock->node));
    if (const Need* gathering = first(Need::arrivals))
        return fmt::format(R"(Give "{}" more places.)", plan.name_of(gathering->node));
    return "Put a queue without a limit somewhere in this loop, or let fewer entities into it.";
}

} // namespace

void report_deadlock(const Run& run, const std::vector<Waiter>& stuck, const std::vector<Holdup>& holdups,
                     Tick formed) {
    constexpr std::size_t most_told = 12;
    const Plan& plan = *run.plan;
    const std::vector<Holdup> loops = holdups_in_loops(plan, Culprits(plan, stuck), holdups);
    std::vector<std::string> told;
    std::set<std::string> blocks;
    for (const Holdup& holdup : loops) {
        blocks.insert(plan.name_of(holdup.waiter->node));
        const std::string text = holdup_text(plan, holdup);
        if (!text.empty() && told.size() <= most_told && std::ranges::count(told, text) == 0)
            told.push_back(told.size() < most_told ? text : "and more");
    }
    throw Deadlock(
        fmt::format("deadlock at {}: {}. {}", run.time_text(formed), fmt::join(told, "; "), remedy(plan, loops)),
        {blocks.begin(), blocks.end()}, formed);
}

} // namespace takt::inline core
