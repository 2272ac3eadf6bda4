#pragma once

#include "engine/model/kinds.hpp"

#include <utility>

namespace takt {

/// What money is spent on.
enum class Cause : std::uint8_t { each, stay, duty, overtime, hold, shortage, order };

struct CauseWords {
    Cause cause;
    /// The key of its field, and that of its row in the report.
    std::string_view field;
    std::string_view statistic;
    std::string_view label;
    std::string_view help;
};

/// In the order of Cause.
inline constexpr std::array<CauseWords, 7> causes{{
    {Cause::each, "cost.each", "cost_each", "Cost of pieces",
     "For each entity that entered, claim that was served or unit that was ordered."},
    {Cause::stay, "cost.stay", "cost_stay", "Cost of stays", "For the time of entities inside, or of units in use."},
    {Cause::duty, "cost.duty", "cost_duty", "Cost of duty", "For the time of servers or units on duty."},
    {Cause::overtime, "cost.overtime", "cost_overtime", "Cost of overtime", "For their time beyond that."},
    {Cause::hold, "cost.hold", "cost_hold", "Cost of holding", "For what lay in stock."},
    {Cause::shortage, "cost.short", "cost_short", "Cost of shortage", "For what waiting entities lacked."},
    {Cause::order, "cost.order", "cost_order", "Cost of ordering", "For each order that a stock placed."},
}};

/// Of the key of every field of cost.
inline constexpr std::string_view cost_prefix = "cost.";

/// A block's costs fold away with its notes, so that they add no heading to a model that has none.
inline constexpr std::string_view cost_section = "Cost and notes";

/// `each` and `stay`, which every block that holds entities has.
std::vector<Field> entity_cost_fields();
/// `duty` and `overtime`, of servers.
std::vector<Field> duty_cost_fields();
const std::vector<Field>& resource_cost_fields();

} // namespace takt
