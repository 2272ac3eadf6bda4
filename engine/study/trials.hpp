#pragma once

#include "engine/study/goal.hpp"
#include "engine/study/replications.hpp"

namespace takt {

/// A value for each range of a goal.
using Point = std::vector<std::int64_t>;

/// What the replications so far say of one point.
struct Candidate {
    Point point;
    /// The objective in each replication, negated if it is to be maximized, so that less is better.
    std::vector<double> costs;
    /// For the objective, then for each simulated constraint its left side and its slack.
    Averages averages;
    /// Why the point cannot be run, if it cannot.
    std::string failure;
    bool failure_is_fault = false;
    /// It won, but then failed a constraint on fresh random numbers.
    bool refuted = false;

    Estimate objective() const { return averages.estimate(0); }
    Estimate left(std::size_t constraint) const { return averages.estimate(1 + 2 * constraint); }
    Estimate slack(std::size_t constraint) const { return averages.estimate(2 + 2 * constraint); }
};

/// Simulates points of a goal, all on the same random numbers.
class Trials {
public:
    /// Throws InputError.
    Trials(Crew& crew, const Model& model, const Goal& goal);

    /// Those that need a simulation. The others read only parameters.
    const std::vector<Constraint>& constraints() const { return simulated_; }
    /// By how much a point misses the constraints that need none; 0 if it meets them.
    double shortfall(const Point& point) const;
    Table settings(const Point& point) const;

    /// Brings each up to this many replications, numbered from `first`. False if the crew is cancelled.
    bool extend(const std::vector<Candidate*>& candidates, std::size_t replications, const char* stage,
                std::int64_t first = 0);
    std::int64_t replications_run() const { return replications_run_; }

private:
    SharedPlan plan_for(Candidate& candidate) const;

    Crew& crew_;
    Goal goal_;
    /// With the objective and the constraints as its last measures.
    Model model_;
    std::vector<std::string> measures_;
    std::vector<Constraint> simulated_;
    std::vector<Constraint> immediate_;
    std::int64_t replications_run_ = 0;
};

} // namespace takt
