#pragma once

#include "engine/state/reading.hpp"

// What entities cost, and which of a stock's orders they are making. Both lie in slots that only such models have.
namespace takt::inline core {

/// For a node that `keeps_accounts`, after its `set`.
void account_for_entry(Run& run, const Node& node, const Entity& entity);
/// The entity, with all that it carries, is about to leave the model.
void account_for_leaving(Run& run, const Entity& entity);
/// The copy has its original's slots, and goes on as that does.
void account_for_copy(Run& run, const Entity& copy, const Entity& original);
/// `part` is no batch. An order that it is making goes on with `kept`, unless that has one.
void account_for_merging(Run& run, const Entity& part, const Entity& kept);

/// Reads the rates of the payer's time again.
void follow_rates(Run& run, Index payer);
/// A finite number.
double read_price(Run& run, const Formula& formula, const InHand& hand = {});
/// Since the warm-up.
double spent(const Run& run, Index payer, Cause cause);

/// One of the orders that a stock has made in the model.
struct OrderMark {
    /// A node; `none` if there is no order.
    Index stock = none;
    Index number = 0;
};
OrderMark order_of(const Run& run, const Entity& entity);
void mark_with_order(Run& run, const Entity& entity, OrderMark order);

} // namespace takt::inline core
