#pragma once

#include "engine/study/crew.hpp"
#include "engine/study/estimate.hpp"
#include "engine/study/goal.hpp"

namespace takt {

/// One set of values that a search simulated. Its figures may lean on those of a neighbour with more replications.
struct Contender {
    Table settings;
    std::int64_t replications = 0;
    Estimate objective;
    /// For each of the result's constraints, its left side, and by how much it holds.
    std::vector<Estimate> sides;
    std::vector<double> slacks;
    /// By their means.
    bool meets_constraints = false;
    /// Why it could not be run, if it could not.
    std::string failure;
    /// It won, but then failed a constraint on fresh random numbers, from which its figures are.
    bool refuted = false;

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
    /// The best of those that would beat it, but meet the constraints too narrowly to be sure.
    std::optional<Table> bolder;
    /// Those that needed a simulation.
    std::vector<Constraint> constraints;
    /// The better first.
    std::vector<Contender> tried;
    /// Whether every allowed set of values was tried.
    bool exhaustive = false;
    bool partial = false;
    std::int64_t replications = 0;
};

/// Tries every point of a small space, and climbs through a large one by a surface that it fits to the points tried. It
/// gives more replications to those that might be the best, and confirms the winner on fresh random numbers.
/// `on_interim` gets a partial result several times a second. Throws InputError; or RunFault if no point can be run.
SearchResult search(Crew& crew, const Model& model, const Goal& goal,
                    const std::function<void(const SearchResult&)>& on_interim = {});

/// The outcome in a sentence or two.
std::string search_verdict(const SearchResult& result);

/// Of a search that is still going on.
std::string best_so_far(const SearchResult& result);

/// Those worth showing, the better first: the best few, and the nearest misses.
std::vector<const Contender*> closest_contenders(const SearchResult& result, std::size_t most);

/// The trade between the objective and one constraint: of those that meet the other constraints, each that no other
/// beats on both counts. The best objective comes first.
std::vector<const Contender*> trade_off(const Goal& goal, const SearchResult& result, std::size_t constraint);

} // namespace takt
