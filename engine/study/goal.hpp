#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// The whole numbers that a search may give to a setting.
struct SearchRange {
    std::string name;
    std::int64_t low = 0;
    std::int64_t high = 0;
};

/// From `agents=40..60`. Throws InputError.
SearchRange parse_range(std::string_view text);

/// What a search looks for. The expressions read the report and the parameters, as measures do.
struct Goal {
    std::vector<SearchRange> ranges;
    std::string objective;
    bool maximize = false;
    /// Such as `Calls.within_target >= 0.8`, which must hold for the mean across replications.
    std::vector<std::string> constraints;
};

/// One comparison that must hold.
struct Constraint {
    std::string text;
    /// The side that is shown, and an expression that is above 0 by as much as the comparison holds.
    std::string left;
    std::string slack;
    /// Whether a slack of 0 fails it.
    bool strict = false;

    bool holds(double slack_value) const { return strict ? slack_value > 1e-9 : slack_value >= -1e-9; }
};

/// Several, if the text joins comparisons by `and`. Throws InputError.
std::vector<Constraint> parse_constraints(std::string_view text);

} // namespace takt
