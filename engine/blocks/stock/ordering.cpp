// When a stock orders, and how its orders come in.
#include "engine/blocks/generator/generator.hpp"
#include "engine/blocks/stock/stock.hpp"

#include <fmt/format.h>

namespace takt::inline core {

void Stock::read_reorder_point(Run& run, Index bin) {
    const StockPlan& own = own_plan();
    if (!own.reorders_stock())
        return;
    const Formula& given = own.cards ? own.cards : own.at ? own.at : own.up_to;
    const Entity* const entity = specimen(run, bin, given);
    const double at = own.cards ? as_figure(read_count(run, given, entity) - 1) : read_number(run, given, entity);
    const double grains = at * as_figure(own.cards ? amount_for(run, bin, own.quantity) : grains_per_unit);
    if (std::abs(grains) > as_figure(largest_amount))
        refuse_value(run, given, entity, fmt::format("a stock can hold at most {}", limits::stock));
    bins_[bin].at = std::llround(grains);
}

void Stock::note_if_low(Run& run, Index n) {
    Bin& bin = bins_[n];
    if (bin.shelf.position() > bin.at)
        return;
    if (!std::exchange(bin.is_low, true))
        low_bins_.push_back(n);
    if (is_due_for_review(run))
        run.agenda.note_low_stock(*this);
}

bool Stock::place_orders(Run& run) {
    if (!is_due_for_review(run))
        return false;
    std::vector<Index> low;
    low.swap(low_bins_);
    std::ranges::sort(low);
    run.agenda.hold();
    bool has_ordered = false;
    for (const Index bin : low) {
        has_ordered |= order_for(run, bin);
        bins_[bin].is_low = false;
    }
    if (!has_ordered)
        return false;
    rounds_ = std::exchange(last_ordered_, run.now) == run.now ? rounds_ + 1 : 0;
    if (rounds_ > limits::entities / 100)
        run.fault(index, "it orders again and again while no time passes. Lead its orders to a put into it, through a "
                         "block that takes time.");
    return true;
}

bool Stock::order_for(Run& run, Index bin) {
    const StockPlan& own = own_plan();
    const Amount position = bins_[bin].shelf.position();
    if (position > bins_[bin].at)
        return false;
    const Amount needed = (own.up_to ? amount_for(run, bin, own.up_to) : bins_[bin].at + 1) - position;
    if (needed <= 0)
        return false;
    const Amount lot = own.quantity ? amount_for(run, bin, own.quantity) : needed;
    if (lot == 0)
        refuse_value(run, own.quantity, nullptr, "it must be above 0");
    const std::int64_t lots = (needed + lot - 1) / lot;
    ++bins_[bin].shelf.orders;
    ++total_.orders;
    if (plan->payer != none) {
        const PayerPlan& prices = run.plan->payers[plan->payer];
        Account& account = run.accounts[plan->payer];
        account[Cause::order].add(price_for(run, bin, prices.rate(Cause::order)));
        account[Cause::each].add(price_for(run, bin, prices.rate(Cause::each)) * in_units(TickSum{lots} * lot));
    }
    change(run, bin, 0, 0, lots * lot);
    if (own.lead_time)
        buy(run, bin, lots * lot);
    else if (lots > limits::entities)
        run.fault(index,
                  fmt::format("an order would take more than {} entities. Raise its quantity.", limits::entities));
    for (std::int64_t made = 0; !own.lead_time && made < lots; ++made)
        have_made(run, bin, lot);
    return true;
}

void Stock::buy(Run& run, Index bin, Amount amount) {
    const Formula& lead_time = own_plan().lead_time;
    const Tick time = run.now + read_duration(run, lead_time, specimen(run, bin, lead_time));
    if (time == run.now)
        return receive(run, bin, amount, amount);
    deliveries_.push_back({time, ++purchases_, bin, amount});
    std::ranges::push_heap(deliveries_, std::greater());
    if (deliveries_.front().number == purchases_)
        run.timers.set_for_node(Timer::arrival, index, time);
}

void Stock::have_made(Run& run, Index bin, Amount amount) {
    if (free_orders_.empty()) {
        free_orders_.push_back(static_cast<Index>(orders_.size()));
        orders_.emplace_back();
    }
    const Index order = free_orders_.back();
    free_orders_.pop_back();
    orders_[order] = {bin, amount};
    node<Generator>(run, own_plan().maker)
        .create_for_order(run, own_plan().types[bin], in_units(amount), {index, order});
}

void Stock::count_maker(Run& run, Index number, int by) {
    Order& order = orders_[number];
    order.makers += by;
    if (order.makers > 0)
        return;
    free_orders_.push_back(number);
    change(run, order.bin, 0, 0, -order.outstanding);
}

void Stock::on_own_timer(Run& run, const Timer& timer) {
    if (timer.is_background()) {
        run.timers.set_in_background(Timer::stoppage, index, run.now + own_plan().every.ticks);
        if (own_plan().has_changing_terms)
            follow(run);
        return run.agenda.note_low_stock(*this);
    }
    while (!deliveries_.empty() && deliveries_.front().time == run.now) {
        std::ranges::pop_heap(deliveries_, std::greater());
        const Delivery delivery = deliveries_.back();
        deliveries_.pop_back();
        receive(run, delivery.bin, delivery.amount, delivery.amount);
    }
    if (!deliveries_.empty())
        run.timers.set_for_node(Timer::arrival, index, deliveries_.front().time);
}

} // namespace takt::inline core
