#pragma once

#include "engine/study/digest.hpp"
#include "engine/study/replications.hpp"

#include <deque>

namespace takt {

/// Fewer give too poor an idea of the spread to stop on.
inline constexpr std::int64_t fewest_for_precision = 10;

/// Gathers the replications of some designs, and pairs each design with the first.
class Gathering {
public:
    /// Throws InputError if a precision names no figure.
    Gathering(const std::vector<Design>& designs, const std::vector<Precision>& precisions);

    /// Replaces the figures with what `add` needs of a finished run, its report first. Any thread may call it.
    void pack(std::size_t design, const Simulation& simulation, Figures& into) const;
    /// Takes the next replication of each design from the front of its figures.
    void add(std::span<Packed> round);

    /// How many times too wide the worst of the intervals is that have a precision.
    double excess_width() const;
    std::vector<Summary> summaries(bool partial, bool with_distributions) const;

private:
    /// The figures of a design, with those still inside either left out or counted.
    struct View {
        Digest digest;
        Averages differences;
    };
    struct Entrant {
        explicit Entrant(const Design& design) : design(design), returns(outline(*design.plan)) {}

        Design design;
        Returns returns;
        /// One for each of `ways_`.
        std::vector<View> views;
        /// For each row, its place among the first design's, or -1. Empty for the first.
        std::vector<int> partners;
        std::vector<std::pair<std::size_t, Precision>> targets;

        double excess_width() const;
    };

    /// Only a verdict needs those still inside.
    std::vector<Unfinished> ways_{Unfinished::left_out};
    /// They stay where they are, since their digests point to their returns.
    std::deque<Entrant> entrants_;
    std::size_t pool_bytes_ = 0;
    std::int64_t replications_ = 0;
    Figures gaps_;
};

} // namespace takt
