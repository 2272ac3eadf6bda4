#pragma once

#include "engine/study/crew.hpp"
#include "engine/study/estimate.hpp"
#include "engine/study/goal.hpp"

namespace takt {

/// One set of values that a search simulated.
struct Contender {
    Table settings;
    std::int64_t replications = 0;
    Estimate objective;
    /// The left side of each of the result's constraints.
    std::vector<Estimate> sides;
    /// By their means.
    bool meets_constraints = false;
    /// Why it could not be run, if it could not.
    std::string failure;

    /// What rules it out, if anything does.
    std::string remark() const;
};

struct SearchResult {
    /// With its figures from fresh random numbers, unless the search is partial. Nothing if none meets the constraints.
    std::optional<Contender> best;
    /// Whether the whole intervals of the best lie on the right side of the constraints.
    bool clearly_meets = false;
    /// Others that meet the constraints and could not be told from the best.
    std::vector<Table> ties;
    /// Those that needed a simulation.
    std::vector<Constraint> constraints;
    /// The better first.
    std::vector<Contender> tried;
    /// Whether every allowed set of values was tried.
    bool exhaustive = false;
    bool partial = false;
    std::int64_t replications = 0;
};

/// Tries every point of a small space, and climbs through a large one. It then doubles the replications of those that
/// might be the best until one is left, and confirms that one on fresh random numbers.
/// Throws InputError; or RunFault if no point can be run.
SearchResult search(Crew& crew, const Model& model, const Goal& goal);

/// The outcome in a sentence or two.
std::string search_verdict(const SearchResult& result);

/// Those worth showing, the better first: the best few, and the nearest misses.
std::vector<const Contender*> closest_contenders(const SearchResult& result, std::size_t most);

} // namespace takt
