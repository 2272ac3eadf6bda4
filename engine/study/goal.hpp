#pragma once

#include "engine/model/model.hpp"

namespace takt {

struct Syntax;

/// The values that a search or a sweep may give to a setting.
struct SearchRange {
    std::string name;
    double low = 0;
    double high = 0;
    double step = 1;

    /// The number of steps from `low` to the last value.
    std::int64_t steps() const;
    /// After so many steps, as it would be typed.
    std::string value(std::int64_t steps) const;
};

/// From `agents=40..60` or `speed=0.5..2:0.1`. Throws InputError.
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
    /// 1 if the left side must be the greater, -1 if the less, and 0 if the two must be equal.
    int direction = 0;

    bool holds(double slack_value) const { return strict ? slack_value > 1e-9 : slack_value >= -1e-9; }
};

/// Several, if the text joins comparisons by `and`. Throws InputError.
std::vector<Constraint> parse_constraints(std::string_view text);

/// The source of a part of an expression, with the parentheses that the parser left outside it.
std::string source_of(const Syntax& part, std::string_view source);
/// Puts a name in the place of a part, and keeps the parentheses around it matched.
void replace_part(std::string& source, const Syntax& part, const std::string& name);

} // namespace takt
