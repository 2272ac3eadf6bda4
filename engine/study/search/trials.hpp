#pragma once

#include "engine/study/goal.hpp"
#include "engine/study/pool.hpp"
#include "engine/study/replications.hpp"
#include "engine/study/search/response.hpp"

namespace takt {

/// For each range of a goal, the number of steps from its low end.
using Point = std::vector<std::int64_t>;

/// Replications come in stages, each twice as many as the one before, so that any two candidates can be paired.
constexpr std::int64_t replications_at(int stage) {
    return stage < 0 ? 0 : std::int64_t{10} << stage;
}

/// The responses are the objective, and then for each simulated constraint its left side and its slack.
inline constexpr std::size_t objective_response = 0;
constexpr std::size_t left_response(std::size_t constraint) {
    return 1 + 2 * constraint;
}
constexpr std::size_t slack_response(std::size_t constraint) {
    return 2 + 2 * constraint;
}

/// What the replications so far say of one point.
struct Candidate {
    Point point;
    /// At the end of each stage, each response.
    std::vector<std::vector<Sectioned>> stages;
    /// Why the point cannot be run, if it cannot.
    std::string failure;
    bool failure_is_fault = false;
    /// If it won, but then failed a constraint on fresh random numbers: each response on those.
    std::vector<Sectioned> refutation;

    std::int64_t replications = 0;
    std::vector<SectionedAverage> measures;
    /// Two for each percentile: without and with those still inside.
    std::vector<Pool> pools;

    /// The last that it has finished.
    int stage() const { return static_cast<int>(stages.size()) - 1; }
    bool has_figures() const { return failure.empty() && !stages.empty(); }
};

/// One less the other, on the replications that both have.
Estimate gap_between(const Candidate& one, const Candidate& other, std::size_t response);

/// Simulates points of a goal, all on the same random numbers.
class Trials {
public:
    struct Order {
        Candidate* candidate;
        int stage;
    };

    /// Throws InputError.
    Trials(Crew& crew, const Model& model, const Goal& goal);

    /// Those that need a simulation. The others read only parameters.
    const std::vector<Constraint>& constraints() const { return simulated_; }
    /// By how much a point misses the constraints that need none; 0 if it meets them.
    double shortfall(const Point& point) const;
    Table settings(const Point& point) const;
    /// Whether any point so far has had draws.
    bool draws() const { return draws_; }

    /// Brings each up to its stage, with replications numbered from `first`. False if the crew is cancelled.
    bool extend(const std::vector<Order>& orders, std::int64_t first = 0);
    std::int64_t replications_run() const { return replications_run_; }

private:
    struct Batch;

    void set_stand_ins(Model& model, const Point& point) const;
    std::optional<Batch> batch_for(Candidate& candidate) const;
    void take(Candidate& candidate, Packed figures) const;

    Crew& crew_;
    Goal goal_;
    /// With what the responses need as its last measures.
    Model model_;
    Response::Needs needs_;
    std::vector<Response> responses_;
    std::vector<Constraint> simulated_;
    std::vector<Constraint> immediate_;
    bool draws_ = false;
    std::int64_t replications_run_ = 0;
};

} // namespace takt
