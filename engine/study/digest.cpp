#include "engine/study/digest.hpp"

#include "engine/study/wording.hpp"

#include <algorithm>

namespace takt {

std::optional<double> percentile_share(std::string_view statistic) {
    const std::string_view last_word = statistic.substr(statistic.rfind('_') + 1);
    const auto percent = last_word.starts_with('p') ? parse_number<int>(last_word.substr(1)) : std::nullopt;
    return percent && find_statistic(statistic) ? std::optional(*percent / 100.0) : std::nullopt;
}

Returns::Returns(const Outline& outline) : rows(outline.rows.size()) {
    // In the report, percentiles follow their mean.
    for (std::size_t row = 0; row < rows - outline.model.measures.size(); ++row) {
        const std::optional<double> share = percentile_share(outline.rows[row].statistic);
        if (!share)
            continue;
        if (sources.empty() || sources.back().percentiles.back().first + 1 != row)
            sources.push_back({.mean_row = row - 1});
        sources.back().percentiles.emplace_back(row, *share);
    }
}

void Returns::pack(const Simulation& simulation, Unfinished unfinished, Figures& into) const {
    if (into.empty()) {
        simulation.report(into, unfinished);
    } else {
        Figures report;
        simulation.report(report, unfinished);
        into.insert(into.end(), report.begin(), report.end());
    }
    for (const Source& source : sources)
        Pool::pack(simulation.durations(source.mean_row, unfinished), into);
}

Sectioned worse_of(const Sectioned& with_unfinished, const Sectioned& as_reported) {
    return as_reported.value > with_unfinished.value ? as_reported : with_unfinished;
}

Percentiles worse_of(Percentiles with_unfinished, const Percentiles& as_reported) {
    for (const auto& [row, percentile] : as_reported)
        with_unfinished[row] = worse_of(with_unfinished[row], percentile);
    return with_unfinished;
}

std::size_t bytes_for_each_pool(std::size_t pools) {
    return (std::size_t{400} << 20) / std::max<std::size_t>(pools, 1);
}

Digest::Digest(const Returns& returns) : returns_(&returns) {
    pooled_.reserve(returns.sources.size());
    for (const Returns::Source& source : returns.sources)
        pooled_.push_back({.own = std::vector<Span>(source.percentiles.size())});
}

Packed Digest::add(Packed& packed, std::size_t bytes_for_each_pool) {
    const Packed report = take_front(packed, returns_->rows);
    averages_.add(report);
    for (std::size_t source = 0; auto& [pool, own] : pooled_) {
        pool.add(packed, replications_);
        pool.keep_within(bytes_for_each_pool);
        for (std::size_t n = 0; const auto& [row, share] : returns_->sources[source++].percentiles) {
            // With the figure second, an empty one is passed over.
            own[n] = {std::min(own[n].low, report[row]), std::max(own[n].high, report[row])};
            ++n;
        }
    }
    ++replications_;
    return report;
}

void Digest::add_percentiles(std::size_t source, Percentiles& percentiles) const {
    const auto& [pool, own] = pooled_[source];
    const Histogram whole = pool.distribution();
    for (std::size_t n = 0; const auto& [row, share] : returns_->sources[source].percentiles) {
        Sectioned& percentile = percentiles[row] = pool.percentile(whole, share);
        // It lies among the replications' own, which makes a single one, or many that are alike, come out the same.
        if (const Span span = own[n++]; span.low <= span.high)
            percentile.value = std::clamp(percentile.value, span.low, span.high);
    }
}

Estimate Digest::estimate(std::size_t row) const {
    const auto& sources = returns_->sources;
    const auto after = std::ranges::lower_bound(sources, row, {}, &Returns::Source::mean_row);
    if (after == sources.begin() || (after - 1)->percentiles.back().first < row)
        return averages_.estimate(row);
    Percentiles percentiles;
    add_percentiles(after - 1 - sources.begin(), percentiles);
    return percentiles[row].estimate();
}

Percentiles Digest::percentiles() const {
    Percentiles all;
    for (std::size_t source = 0; source < pooled_.size(); ++source)
        add_percentiles(source, all);
    return all;
}

std::vector<Estimate> Digest::estimates(const Percentiles& percentiles) const {
    std::vector<Estimate> all = averages_.estimates(returns_->rows);
    for (const auto& [row, percentile] : percentiles)
        all[row] = percentile.estimate();
    return all;
}

std::map<Row, Histogram> Digest::distributions(const std::vector<Row>& rows) const {
    std::map<Row, Histogram> all;
    for (std::size_t source = 0; source < pooled_.size(); ++source)
        all.emplace(rows[returns_->sources[source].mean_row], pooled_[source].pool.distribution());
    return all;
}

} // namespace takt
