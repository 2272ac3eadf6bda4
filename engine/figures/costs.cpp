// The costs of a payer, or with the subject `none` those of the whole model.
#include "engine/figures/common.hpp"
#include "engine/moves/accounts.hpp"

#include <ranges>

namespace takt::inline core {
namespace {

auto payers_of(const Plan& plan, Index subject) {
    return subject == none ? std::views::iota(Index{0}, static_cast<Index>(plan.payers.size()))
                           : std::views::iota(subject, subject + 1);
}

double cost_for(const Reporter& reporter, Cause cause) {
    double sum = 0;
    for (const Index payer : payers_of(*reporter.run.plan, reporter.subject()))
        sum += spent(reporter.run, payer, cause);
    return sum;
}

double whole_cost(Reporter& reporter) {
    double sum = 0;
    for (const CauseWords& words : causes)
        sum += cost_for(reporter, words.cause);
    return sum;
}

double cost_per_entity(Reporter& reporter) {
    const std::int64_t finished = reporter.run.population.counts().finished - reporter.run.finished_orders;
    return finished == 0 ? no_figure : whole_cost(reporter) / as_figure(finished);
}

bool can_arise(const Plan& plan, const PayerPlan& payer, Cause cause) {
    if (cause != Cause::overtime || !payer.rate(cause))
        return bool(payer.rate(cause));
    // Only a number on duty that changes can fall below the number at work.
    return std::ranges::any_of(plan.followers, [&](const Follower& follower) {
        return follower.node == payer.node && follower.resource == payer.resource && !follower.formula.is_constant();
    });
}

template <std::size_t N>
Figure figure_of_cause() {
    return {{causes[N].statistic, causes[N].label, Quantity::money, -1, causes[N].help},
            [](Reporter& r) { return cost_for(r, causes[N].cause); },
            [](const Plan& plan, Index subject) {
                return std::ranges::any_of(payers_of(plan, subject), [&](Index payer) {
                    return can_arise(plan, plan.payers[payer], causes[N].cause);
                });
            }};
}

} // namespace

const FigureList& cost_figures() {
    static const FigureList figures = []<std::size_t... N>(std::index_sequence<N...>) {
        return FigureList{
            {{"cost", "Cost", Quantity::money, -1, "All that was spent since the warm-up."}, whole_cost},
            {{"cost_per_entity", "Cost per entity", Quantity::money, -1,
              "The model's whole cost for each entity that left it. Those that made a stock's orders do not count."},
             cost_per_entity},
            figure_of_cause<N>()...};
    }(std::make_index_sequence<causes.size()>());
    return figures;
}

} // namespace takt::inline core
