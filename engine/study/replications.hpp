#pragma once

#include "engine/study/histogram.hpp"
#include "engine/study/levels.hpp"
#include "engine/study/verdict.hpp"

namespace takt {

/// One version of a model that is ready to run. A study of a single version needs no name for it.
struct Design {
    std::string name;
    SharedPlan plan;
    /// What was changed in the model to make it.
    Table settings;
};

/// What the replications of a design gave.
struct Summary {
    Design design;
    std::int64_t replications = 0;
    /// The study was cancelled, or is still going on.
    bool partial = false;
    /// The limit of replications was reached before the precision was.
    bool imprecise = false;
    /// For each row, the mean across replications; for a percentile, that of all their values together.
    std::vector<Estimate> estimates;
    /// For each row, this design less the first, paired by replication. Empty for the first.
    std::vector<Estimate> differences;
    /// The same, where waits and flow times count those still inside.
    std::vector<Estimate> differences_with_unfinished;
    /// If they were asked for: each wait and flow time by the row of its mean, and each level by that of its average.
    std::map<Row, Histogram> distributions;
    std::map<Row, Band> levels;

    const Outline& outline() const { return takt::outline(*design.plan); }
    const std::vector<Row>& rows() const { return outline().rows; }
    /// An empty estimate if there is no such row.
    Estimate operator[](const Row& row) const;
    Estimate difference(const Row& row) const;
    /// Against the first design, with its verdict.
    Change change(const Row& row) const;
    Change change(std::size_t row) const;
    /// For looking up many.
    std::map<Row, Estimate> by_row() const;
};

/// How narrow a figure's interval must become.
struct Precision {
    Row row;
    double half_width = 0;
    /// Whether `half_width` is a share of the mean.
    bool relative = false;
};

/// From `Chairs.wait_mean=2%` or `Chairs.wait_mean=0.1`. Throws InputError.
Precision parse_precision(std::string_view text);
/// From the part after the `=`.
Precision parse_half_width(const Row& row, std::string_view text);

inline constexpr std::int64_t usual_replication_cap = 100'000;

struct Request {
    /// With a precision, the fewest.
    std::int64_t replications = 1;
    std::vector<Precision> precisions;
    std::int64_t replication_cap = usual_replication_cap;
    /// The number of the first replication. Others have other random numbers.
    std::int64_t first = 0;
    /// Whether the summary of the first design is to have these.
    bool distributions = false;
    bool levels = false;

    // Each of these is optional, and may be called on any thread.
    /// For the first replication of the first design.
    std::function<void(Tick, const std::vector<QueueLength>&)> on_sample;
    std::function<void(const std::vector<TraceEvent>&)> on_trace;
    /// In order, for replications that all designs have finished.
    std::function<void(const Design&, std::int64_t replication, const Figures&)> on_replication;
    /// After 1, 2, 4, 8... replications. It returns whether to go on.
    std::function<bool(const std::vector<Summary>&)> on_interim;
};

/// The fault of one design among several.
struct DesignFault : RunFault {
    DesignFault(const RunFault& fault, std::size_t design) : RunFault(fault), design(design) {}

    std::size_t design;
};

/// Runs every design on the same random numbers. Throws the RunFault of the lowest replication that has one.
std::vector<Summary> replicate(Crew& crew, const std::vector<Design>& designs, const Request& request);

/// The replications that the model asks for, on all cores.
Summary replicate(const SharedPlan& plan);

/// The place of a row. Throws an InputError that offers the nearest.
std::size_t find_row(const std::vector<Row>& rows, const Row& row);

} // namespace takt
