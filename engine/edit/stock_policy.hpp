#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// The named ways in which a stock is refilled. They are told from its fields.
enum class StockPolicy : std::uint8_t { none, kanban, reorder_point, periodic_review };

StockPolicy policy_of(const Block& stock);
/// Whether the policy has a use for the field. True for all that are not about reordering.
bool has_use_for(StockPolicy policy, std::string_view key);
/// Removes the fields that the policy has no use for, and fills in those that it needs, so that the model runs.
void set_policy(Model& model, Block& stock, StockPolicy policy);

/// Whether a generator makes its orders.
bool is_replenished(const Model& model, const std::string& stock);
/// In place of its lead time, adds a line that makes its orders: generator, machine group, put and sink.
void make_in_the_model(Model& model, const std::string& stock);

/// The expressions that draw its sawtooth: level and position, or the levels of its first few types.
std::vector<std::string> sawtooth_of(const Model& model, const Block& stock);

} // namespace takt
