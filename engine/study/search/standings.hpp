#pragma once

#include "engine/study/search/trials.hpp"

namespace takt {

using Candidates = std::map<Point, Candidate>;

/// What makes one candidate better than another.
struct Judging {
    std::vector<Constraint> constraints;
    /// -1 if the objective is to be maximized. The objective times this is the cost, of which less is better.
    double sign = 1;
    /// That of the most replications that a candidate can get.
    int last_stage = 0;
    /// By how many half-widths a constraint must hold, to count as sure.
    double caution = 0;
};

/// How the candidates stand on the replications so far.
///
/// On common random numbers a few replications tell the gap between two neighbours sharply, but the level of neither.
/// So only one candidate, the anchor, needs many, and the others are read by their gap from it.
class Standings {
public:
    struct Reading {
        double mean = no_figure;
        /// The half-widths of the error that its own replications would lessen, and of that which the anchor's would.
        double own = 0;
        double shared = 0;

        Estimate estimate(std::int64_t replications) const;
    };

    Standings(Candidates& candidates, const Judging& judging);

    /// The better first: those that surely meet the constraints by their cost, and then the others by how near they
    /// are.
    const std::vector<Candidate*>& ranked() const { return ranked_; }
    Candidate& leader() const { return *ranked_.front(); }
    /// Null if no candidate has figures.
    Candidate* anchor() const { return anchor_; }

    /// The candidate must have figures.
    Reading read(const Candidate& candidate, std::size_t response) const;
    /// The slack that is left after allowing for the errors that will remain in the end.
    double sure_slack(const Candidate& candidate, std::size_t constraint) const;
    /// Whether the means meet the constraints, and whether they surely do.
    bool meets(const Candidate& candidate) const { return rank_of(candidate).tier <= Tier::narrowly; }
    bool surely_meets(const Candidate& candidate) const { return rank_of(candidate).tier == Tier::surely; }
    Estimate cost_gap(const Candidate& one, const Candidate& other) const;

    /// Those that more replications of their own could put in the lead, the likeliest first.
    std::vector<Candidate*> rivals() const;
    /// Whether it takes more pairs of replications to tell if the candidate costs less than the leader.
    bool cost_is_in_doubt(const Candidate& candidate) const;
    /// Whether more replications of the anchor might put the leader on the other side of a constraint.
    bool limit_is_in_doubt() const;
    /// Whether the outcome could change if the anchor had more replications.
    bool is_open() const;

private:
    enum class Tier { surely, narrowly, misses, out };
    struct Rank {
        Tier tier = Tier::out;
        double violation = 0;
        double cost = 0;
        double tightness = 0;

        auto operator<=>(const Rank&) const = default;
    };

    Rank rank_of(const Candidate& candidate) const;
    bool can_learn(const Candidate& candidate) const;
    /// By how many half-widths the candidate beats the leader on the count on which it does worst.
    double promise(const Candidate& candidate, bool with_shared_error) const;

    Judging judging_;
    Candidate* anchor_ = nullptr;
    /// The share of its error that the anchor will still have at the last stage.
    double remaining_ = 1;
    std::vector<Candidate*> ranked_;
    bool leader_is_sure_ = false;
};

} // namespace takt
