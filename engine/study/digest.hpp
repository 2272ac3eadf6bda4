#pragma once

#include "engine/run/simulation.hpp"
#include "engine/study/pool.hpp"

namespace takt {

/// The share of the values that a percentile such as `wait_p95` stands above. Nothing for any other statistic.
std::optional<double> percentile_share(std::string_view statistic);

/// What each replication of a plan hands in: its report, and the values behind its percentiles.
class Returns {
public:
    /// A wait or flow time.
    struct Source {
        std::size_t mean_row = 0;
        /// The rows of its percentiles, and their shares.
        std::vector<std::pair<std::size_t, double>> percentiles;
    };

    explicit Returns(const Outline& outline);

    void pack(const Simulation& simulation, Unfinished unfinished, Figures& into) const;

    std::size_t rows = 0;
    std::vector<Source> sources;
};

/// By row.
using Percentiles = std::map<std::size_t, Sectioned>;

/// Those still inside may make a percentile worse, but never better.
Sectioned worse_of(const Sectioned& with_unfinished, const Sectioned& as_reported);
Percentiles worse_of(Percentiles with_unfinished, const Percentiles& as_reported);

/// The memory that each pool may take, in a study that has so many.
std::size_t bytes_for_each_pool(std::size_t pools);

/// The reports of a plan's replications, boiled down: the mean of each row, and each percentile of all their values.
class Digest {
public:
    /// `returns` must outlive it.
    explicit Digest(const Returns& returns);

    /// Takes what `Returns::pack` wrote from the front of `packed`, and gives the report in it.
    Packed add(Packed& packed, std::size_t bytes_for_each_pool);

    Estimate estimate(std::size_t row) const;
    Percentiles percentiles() const;
    /// For each row. `percentiles` are this digest's.
    std::vector<Estimate> estimates(const Percentiles& percentiles) const;
    /// By the row of the mean.
    std::map<Row, Histogram> distributions(const std::vector<Row>& rows) const;

private:
    /// The least and the greatest of the replications' own percentiles.
    struct Span {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();
    };
    struct Pooled {
        Pool pool;
        std::vector<Span> own;
    };

    void add_percentiles(std::size_t source, Percentiles& percentiles) const;

    const Returns* returns_;
    std::int64_t replications_ = 0;
    Averages averages_;
    /// For each source.
    std::vector<Pooled> pooled_;
};

} // namespace takt
