// Passing a gate can set a variable, which can open another gate, so the two are widened in turn until neither grows.
#include "engine/waits/prospects.hpp"

#include "engine/expression/range.hpp"
#include "engine/moves/routing.hpp"
#include "engine/plan/graph.hpp"

#include <ranges>

namespace takt::inline core {

void add_stocks_of(const NodePlan& node, Inlets& inlets) {
    for (const StockUse& use : node.puts)
        inlets.emplace(use.stock, Need::of_putting);
    for (const StockUse& use : node.takes)
        inlets.emplace(use.stock, Need::of_taking);
}

Prospects::Prospects(Run& run, const StuckHoldings& stuck, Movers movers)
    : run_(run), plan_(*run.plan), stuck_(stuck), movers_(movers), is_entered_(plan_.size()) {
    for (const auto& node : run.nodes) {
        const bool creates = node->may_create(run);
        is_quiet_ &= !creates && node->inside.value() <= stuck.entities_in(node->index);
        is_entered_[node->index] = creates || (node->plan->supply && movers == Movers::others_without_end);
        if (is_entered_[node->index] || has_movers(node->index))
            sources_.push_back(node->index);
    }
    for (const Variable& variable : run.variables)
        variables_.push_back({variable.value(), variable.value()});
    for (bool has_grown = true; has_grown;) {
        const std::size_t inlets = inlets_.size();
        spread();
        has_grown = widen_variables() || inlets_.size() > inlets;
    }
}

void Prospects::spread() {
    work_ += std::ssize(reachable(sources_, [&](Index n, auto visit) {
        const NodePlan& node = plan_[n];
        const auto follow = [&](const LinkPlan& link) {
            if (!is_passable(n, link))
                return;
            inlets_.emplace(link.to, link.port);
            add_stocks_of(plan_[link.to], inlets_);
            is_entered_[link.to] = true;
            visit(link.to);
        };
        if (node.timeout) {
            follow(*node.timeout);
            // Whoever is there and gives up may hand something back.
            for (const StockUse& use : has_movers(n) ? node.takes : std::span<const StockUse>())
                inlets_.emplace(use.stock, Need::of_putting);
        }
        if (movers_ != Movers::everybody &&
            std::ranges::any_of(run_.nodes[n].stocks_that_all_need(run_),
                                [&](Index stock) { return stuck_.lack(stock) && !reaches(stock, Need::of_putting); }))
            return; // the stuck are first in line
        std::ranges::for_each(node.links, follow);
        for (std::size_t stop = 0; node.links.empty() && stop < node.targets.size(); ++stop)
            follow({.to = node.targets[stop]});
        std::ranges::for_each(node.links_from_back, follow);
    }));
}

bool Prospects::is_passable(Index from, const LinkPlan& link) const {
    if (movers_ == Movers::everybody)
        return true;
    const auto is_ruled_out = [&](const Need& need) {
        return need.kind == Need::stock ? !need.is_met && !reaches(need.node, need.port) : stuck_.rule_out(need);
    };
    if (!plan_[link.to].passes_through &&
        std::ranges::any_of(run_.nodes[link.to].needs_to_enter(run_, {.node = from}, link.port), is_ruled_out))
        return false;
    if (!link.gate)
        return true;
    const Need open{.kind = Need::gate, .link = &link};
    const Node& node = run_.nodes[from];
    if (!is_quiet_ || node.ready.empty())
        return may_meet(open, nullptr);
    // Those who might have come are taken to be like those who did.
    bool may_open = false;
    for_each_group(run_, node,
                   [&](const Entity& first, std::int64_t) { may_open = may_open || may_meet(open, &first); });
    return may_open;
}

/// False if none has grown.
bool Prospects::widen_variables() {
    bool has_grown = false;
    for (const auto& node : plan_.nodes) {
        for (const auto& [target, formula] :
             std::array{std::span(node->sets), std::span(node->step_sets)} | std::views::join) {
            if (target.source != Source::variable || !is_entered_[node->index])
                continue;
            const Range set =
                outer_range(formula.origin->term, [&](const Term& term) { return known_range(term, nullptr); });
            Range& all = variables_[target.index];
            // One that is worked out from a variable may take the same step again and again.
            const Range limit = formula.usage().reads(Source::variable) ? Range() : set;
            has_grown |= set.low < all.low || set.high > all.high;
            all = {set.low < all.low ? limit.low : all.low, set.high > all.high ? limit.high : all.high};
        }
    }
    return has_grown;
}

bool Prospects::may_meet(const Need& need, const Entity* entity) const {
    return may_be(need.truth, need.link->when.origin->term,
                  [&](const Term& term) { return known_range(term, entity); });
}

std::optional<Range> Prospects::known_range(const Term& term, const Entity* entity) const {
    const Usage usage = usage_of(term);
    // A batch may still be growing.
    const bool may_grow = entity && plan_[entity->node].gathers && usage.reads(Source::size);
    if (entity && !usage.changes() && !may_grow) {
        try {
            const double value = read_term(run_, term, entity);
            return Range{value, value};
        } catch (const ExpressionError&) {
            return Range();
        }
    }
    if (term.op != Op::read)
        return std::nullopt;
    if (usage.state)
        return range_of_state(term.reading);
    // `made + quantity` is not taken to lower what is made, or a limit that has been reached would be a deadlock.
    return movers_ == Movers::everybody ? Range{.low = 0} : Range();
}

Range Prospects::range_of_state(Reading reading) const {
    const auto number = [](std::int64_t count) { return static_cast<double>(count); };
    if (reading.source == Source::variable)
        return variables_[reading.index];
    if (reading.source == Source::free_units) {
        const std::int64_t kept = movers_ == Movers::everybody ? 0 : stuck_.units_of(reading.index);
        return {0, number(std::max<std::int64_t>(plan_.resources[reading.index].most - kept, 0))};
    }
    if (reading.source == Source::length) {
        const Index n = plan_.blocks[reading.index].entry;
        const bool has_all = movers_ == Movers::everybody && is_quiet_;
        return {number(std::min(staying_in(n), run_.nodes[n].inside.value())),
                !is_entered_[n] ? number(run_.nodes[n].inside.value())
                : has_all       ? number(run_.population.alive())
                                : Range().high};
    }
    if (reading.source != Source::of_block)
        return {};
    const Index n = plan_.blocks[reading.index].exit;
    return run_.nodes[n].range_of(reading.member, is_entered_[n], has_movers(n));
}

} // namespace takt::inline core
