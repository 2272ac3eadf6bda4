#include "engine/study/gathering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace takt {
namespace {

/// -1 for a row that the others lack.
std::vector<int> places_among(const std::vector<Row>& rows, const std::vector<Row>& others) {
    std::vector<int> places(rows.size());
    if (rows == others) {
        std::iota(places.begin(), places.end(), 0);
        return places;
    }
    std::map<Row, int> known;
    for (const Row& row : others)
        known.emplace(row, known.size());
    std::ranges::transform(rows, places.begin(), [&](const Row& row) { return known.contains(row) ? known[row] : -1; });
    return places;
}

} // namespace

Gathering::Gathering(const std::vector<Design>& designs, const std::vector<Precision>& precisions) {
    if (designs.size() > 1)
        ways_.push_back(Unfinished::counted);
    std::size_t pools = 0;
    for (const Design& design : designs) {
        Entrant& entrant = entrants_.emplace_back(design);
        entrant.views.assign(ways_.size(), {Digest(entrant.returns)});
        pools += ways_.size() * entrant.returns.sources.size();
        const std::vector<Row>& rows = outline(*design.plan).rows;
        for (const Precision& precision : precisions)
            entrant.targets.emplace_back(find_row(rows, precision.row), precision);
        if (entrants_.size() > 1)
            entrant.partners = places_among(rows, outline(*designs.front().plan).rows);
    }
    pool_bytes_ = bytes_for_each_pool(pools);
}

void Gathering::pack(std::size_t design, const Simulation& simulation, Figures& into) const {
    into.clear();
    for (const Unfinished way : ways_)
        entrants_[design].returns.pack(simulation, way, into);
}

void Gathering::add(std::span<Packed> round) {
    for (std::size_t way = 0; way < ways_.size(); ++way) {
        const Packed of_first = entrants_.front().views[way].digest.add(round.front(), pool_bytes_);
        for (std::size_t design = 1; design < round.size(); ++design) {
            Entrant& entrant = entrants_[design];
            const Packed report = entrant.views[way].digest.add(round[design], pool_bytes_);
            gaps_.resize(report.size());
            for (std::size_t row = 0; row < report.size(); ++row)
                gaps_[row] = entrant.partners[row] < 0 ? no_figure : report[row] - of_first[entrant.partners[row]];
            entrant.views[way].differences.add(gaps_);
        }
    }
    ++replications_;
}

double Gathering::Entrant::excess_width() const {
    if (!outline(*design.plan).draws)
        return 0;
    double worst = 0;
    for (const auto& [row, precision] : targets) {
        const Estimate estimate = views.front().digest.estimate(row);
        // That nothing has varied so far does not show that nothing can: the event may just be rare.
        if (estimate.replications < fewest_for_precision || !estimate.has_spread())
            return std::numeric_limits<double>::infinity();
        const double allowed = precision.half_width * (precision.relative ? std::abs(estimate.mean) : 1);
        worst = std::max(worst, estimate.half_width / allowed);
    }
    return worst;
}

double Gathering::excess_width() const {
    double worst = 0;
    for (const Entrant& entrant : entrants_)
        worst = std::max(worst, entrant.excess_width());
    return worst;
}

std::vector<Summary> Gathering::summaries(bool partial, bool with_distributions) const {
    std::vector<Summary> all;
    all.reserve(entrants_.size());
    std::vector<Percentiles> of_first;
    for (const Entrant& entrant : entrants_) {
        Summary& summary = all.emplace_back(Summary{entrant.design, replications_, partial});
        summary.imprecise = !partial && entrant.excess_width() > 1;
        std::vector<Percentiles> own{entrant.views.front().digest.percentiles()};
        if (entrant.views.size() > 1)
            own.push_back(worse_of(entrant.views.back().digest.percentiles(), own.front()));
        summary.estimates = entrant.views.front().digest.estimates(own.front());
        if (of_first.empty()) {
            of_first = std::move(own);
            continue;
        }
        const auto differences = [&](std::size_t way) {
            std::vector<Estimate> found = entrant.views[way].differences.estimates(entrant.partners.size());
            for (const auto& [row, percentile] : own[way])
                if (const auto partner = of_first[way].find(entrant.partners[row]); partner != of_first[way].end())
                    found[row] = (percentile - partner->second).estimate();
            return found;
        };
        summary.differences = differences(0);
        summary.differences_with_unfinished = differences(1);
    }
    if (with_distributions)
        all.front().distributions = entrants_.front().views.front().digest.distributions(all.front().rows());
    return all;
}

} // namespace takt
