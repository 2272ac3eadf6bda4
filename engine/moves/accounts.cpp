#include "engine/moves/accounts.hpp"

#include <ranges>

namespace takt::inline core {
namespace {

TickSum measure_of(const Run& run, const PayerPlan& payer, Cause cause) {
    if (payer.resource != none) {
        const Resource& units = run.resources[payer.resource];
        if (cause == Cause::each)
            return TickSum{units.claims()} * ticks_per_unit;
        return (cause == Cause::duty       ? units.on_duty()
                : cause == Cause::overtime ? units.overtime()
                                           : units.in_use())
            .area(run.now);
    }
    if (cause != Cause::duty && cause != Cause::overtime)
        return run.now - run.measured_from;
    const auto [regular, overtime] = run.nodes[payer.node].duty_time(run);
    return cause == Cause::duty ? regular : overtime;
}

/// Starts or stops the paying for a stay. The entity's two slots hold the payer and the rate.
void count_stay(Run& run, const Entity& entity, int sign) {
    const Index slot = run.plan->slots.stay;
    if (slot == none || is_unset(run.entities.slot(entity, slot)))
        return;
    run.accounts[static_cast<Index>(run.entities.slot(entity, slot))][Cause::stay].add_rate(
        sign * run.entities.slot(entity, slot + 1), sign, run.now - run.measured_from);
    if (sign < 0)
        run.entities.slot(entity, slot) = unset;
}

void count_maker(Run& run, const Entity& entity, int sign) {
    if (const OrderMark order = order_of(run, entity); order.stock != none)
        run.nodes[order.stock].count_maker(run, order.number, sign);
}

const Entity& first_single(const Run& run, const Entity& entity) {
    const Entity* first = &entity;
    while (first->is_batch())
        first = &run.entities[run.batches.of(*first).members.front()];
    return *first;
}

} // namespace

/// A stay ends where the next begins, so no block need do anything as an entity leaves.
void account_for_entry(Run& run, const Node& node, const Entity& entity) {
    const Index payer = node.plan->payer;
    for_each_single(run, entity, [&](const Entity& one) {
        count_stay(run, one, -1);
        if (payer == none)
            return;
        const PayerPlan& prices = run.plan->payers[payer];
        InHand hand(one);
        hand.batch = &entity;
        if (const Formula& each = prices.rate(Cause::each))
            run.accounts[payer][Cause::each].add(read_price(run, each, hand));
        if (const Formula& stay = prices.rate(Cause::stay)) {
            run.entities.slot(one, run.plan->slots.stay + 1) = read_price(run, stay, hand);
            run.entities.slot(one, run.plan->slots.stay) = payer;
            count_stay(run, one, 1);
        }
    });
    if (node.plan->is_exit)
        account_for_leaving(run, entity);
}

void account_for_leaving(Run& run, const Entity& entity) {
    for_each_single(run, entity, [&](const Entity& one) {
        count_stay(run, one, -1);
        count_maker(run, one, -1);
        run.finished_orders += order_of(run, one).stock == none ? 0 : 1;
    });
}

void account_for_copy(Run& run, const Entity& copy, const Entity& original) {
    // A carrier's slots are not kept up.
    const Entity& model = first_single(run, original);
    for (const Index first : {run.plan->slots.stay, run.plan->slots.order})
        for (Index n = 0; first != none && n < 2; ++n)
            run.entities.slot(copy, first + n) = run.entities.slot(model, first + n);
    count_stay(run, copy, 1);
    count_maker(run, copy, 1);
}

void account_for_merging(Run& run, const Entity& part, const Entity& kept) {
    count_stay(run, part, -1);
    const Entity& heir = first_single(run, kept);
    if (const OrderMark order = order_of(run, part); order.stock != none && order_of(run, heir).stock == none)
        mark_with_order(run, heir, order);
    else
        count_maker(run, part, -1);
}

void follow_rates(Run& run, Index payer) {
    const PayerPlan& prices = run.plan->payers[payer];
    for (const Cause cause : causes | std::views::transform(&CauseWords::cause))
        if (prices.follows(cause))
            run.accounts[payer][cause].set_rate(read_price(run, prices.rate(cause)), measure_of(run, prices, cause));
}

double read_price(Run& run, const Formula& formula, const InHand& hand) {
    const double price = read_number(run, formula, hand);
    if (std::isinf(price))
        refuse_value(run, formula, hand.entity, "a cost must be a finite number");
    return price;
}

double spent(const Run& run, Index payer, Cause cause) {
    const PayerPlan& prices = run.plan->payers[payer];
    return prices.rate(cause) ? run.accounts[payer][cause].total(measure_of(run, prices, cause)) : 0;
}

OrderMark order_of(const Run& run, const Entity& entity) {
    const Index slot = run.plan->slots.order;
    if (slot == none || is_unset(run.entities.slot(entity, slot)))
        return {};
    return {static_cast<Index>(run.entities.slot(entity, slot)),
            static_cast<Index>(run.entities.slot(entity, slot + 1))};
}

void mark_with_order(Run& run, const Entity& entity, OrderMark order) {
    run.entities.slot(entity, run.plan->slots.order) = order.stock;
    run.entities.slot(entity, run.plan->slots.order + 1) = order.number;
}

} // namespace takt::inline core
