#pragma once

#include "engine/model/costs.hpp"
#include "engine/plan/formula.hpp"

namespace takt::inline core {

/// A block or a resource that costs something.
struct PayerPlan {
    const Formula& rate(Cause cause) const { return rates[std::to_underlying(cause)]; }

    /// Whether it has this rate, and that is followed as it changes. The others are read when they apply.
    bool follows(Cause cause) const {
        return rate(cause) && (resource != none || cause == Cause::duty || cause == Cause::overtime);
    }

    /// By cause.
    std::array<Formula, causes.size()> rates;
    /// One of these is `none`. Of a compound, the node is its last part, which has the servers.
    Index node = none;
    Index resource = none;
};

class Compiler;
class Fields;

/// Each adds a payer to the plan and returns its number, or `none` if no cost is given.
Index compile_costs_of_block(Fields& fields, Index last_part);
Index compile_costs_of_resource(Compiler& compiler, Index resource);

} // namespace takt::inline core
