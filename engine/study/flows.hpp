#pragma once

#include "engine/plan/plan.hpp"

#include <map>

namespace takt {

/// The first two moments of a formula that is constant, or drawn independently each time.
struct Spread {
    double mean = 0;
    double variance = 0;
    bool exponential = false;
    /// False if they are estimated from draws.
    bool exact = true;
};

/// Remembers the spreads of formulas by their text, since an estimate takes many draws.
class Spreads {
public:
    /// Nothing if the formula is absent, or depends on the entity or on the state of the run.
    std::optional<Spread> of(const Formula& formula);

private:
    std::map<std::pair<std::string_view, Formula::Form>, std::optional<Spread>> known_;
};

/// What reaches a node in the long run, if no node before it is overloaded.
struct Flow {
    /// `offered`: some of it may be turned away or give up just before.
    enum class Certainty { exact, offered, unknown };

    Certainty certainty = Certainty::exact;
    /// Entities per time unit.
    double rate = 0;
    /// The rate times the mean, and times the mean square, of the time spent on each. NaN if that is not known.
    double work = 0;
    double work_squares = 0;
    bool exact_times = true;
    /// Whether all entities have the same exponential time.
    bool exponential = true;
    /// The nodes that some of it goes on to.
    std::vector<Index> next;
};

/// Solves the traffic equations, along links and routes, for each node.
std::vector<Flow> solve_flows(const Plan& plan, Spreads& spreads);

} // namespace takt
