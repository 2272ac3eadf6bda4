#include "engine/study/search/standings.hpp"

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

/// What lies more half-widths away than this is ruled out.
constexpr double doubt = 1.25;
/// Designs whose objectives differ by less than this share are as good as each other.
constexpr double indifference = 0.001;

/// A figure of a single replication could be anything.
double error_of(const Estimate& estimate) {
    return std::isnan(estimate.half_width) ? std::abs(estimate.mean) : estimate.has_spread() ? estimate.half_width : 0;
}

/// So that sums of decimals that differ only by the noise of arithmetic tie.
double rounded_off(double value) {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    return std::ldexp(std::round(std::ldexp(mantissa, 36)), exponent - 36);
}

} // namespace

Estimate Standings::Reading::estimate(std::int64_t replications) const {
    return {mean, std::hypot(own, shared), replications};
}

Standings::Standings(Candidates& candidates, const Judging& judging) : judging_(judging) {
    const auto is_guide = [](const Candidate& candidate) {
        return candidate.has_figures() && std::isfinite(candidate.stages.front()[objective_response].value);
    };
    for (auto& [point, candidate] : candidates)
        if (candidate.has_figures() && (!anchor_ || std::pair(is_guide(candidate), candidate.stage()) >
                                                        std::pair(is_guide(*anchor_), anchor_->stage())))
            anchor_ = &candidate;
    if (anchor_)
        remaining_ = std::sqrt(ratio(replications_at(anchor_->stage()), replications_at(judging_.last_stage)));
    std::vector<std::pair<Rank, Candidate*>> order;
    order.reserve(candidates.size());
    for (auto& [point, candidate] : candidates)
        order.emplace_back(rank_of(candidate), &candidate);
    std::ranges::stable_sort(order, std::less(), [](const auto& each) { return each.first; });
    ranked_.reserve(order.size());
    for (const auto& [rank, candidate] : order)
        ranked_.push_back(candidate);
    leader_is_sure_ = !order.empty() && order.front().first.tier == Tier::surely;
}

Standings::Reading Standings::read(const Candidate& candidate, std::size_t response) const {
    const bool is_refuted = !candidate.refutation.empty();
    const Estimate alone = (is_refuted ? candidate.refutation : candidate.stages.back())[response].estimate();
    if (is_refuted || candidate.stage() >= anchor_->stage())
        return {alone.mean, 0, error_of(alone)};
    const Estimate level = anchor_->stages.back()[response].estimate();
    const Estimate gap = gap_between(candidate, *anchor_, response);
    if (std::hypot(gap.half_width, level.half_width) < error_of(alone))
        return {level.mean + gap.mean, error_of(gap), error_of(level)};
    return {alone.mean, error_of(alone), 0};
}

double Standings::sure_slack(const Candidate& candidate, std::size_t constraint) const {
    const Reading slack = read(candidate, slack_response(constraint));
    return slack.mean - judging_.caution * std::hypot(slack.own, remaining_ * slack.shared);
}

Estimate Standings::cost_gap(const Candidate& one, const Candidate& other) const {
    Estimate gap = gap_between(one, other, objective_response);
    if (const double level = one.stages.back()[objective_response].value; std::abs(gap.mean) < 1e-12 * std::abs(level))
        gap.mean = 0;
    return {judging_.sign * gap.mean, error_of(gap), gap.replications};
}

Standings::Rank Standings::rank_of(const Candidate& candidate) const {
    if (!candidate.has_figures())
        return {.violation = 1};
    // A lead that rests on fewer replications than the anchor's must be a clear one.
    const Estimate gap = cost_gap(candidate, *anchor_);
    const double cost = rounded_off(gap.mean + (candidate.stage() < anchor_->stage() ? gap.half_width : 0));
    if (std::isnan(cost))
        return {};
    double missed = 0;
    double unsure = 0;
    double tightness = 0;
    for (std::size_t n = 0; const Constraint& constraint : judging_.constraints) {
        const double slack = read(candidate, slack_response(n)).mean;
        const double sure = sure_slack(candidate, n++);
        if (std::isnan(slack))
            return {};
        missed += constraint.holds(slack) ? 0 : 1e-6 - slack;
        unsure += constraint.holds(sure) ? 0 : 1e-6 - sure;
        tightness = n == 1 ? -sure : std::max(tightness, -sure);
    }
    const Tier tier = missed > 0 ? Tier::misses : unsure > 0 ? Tier::narrowly : Tier::surely;
    return {tier, tier == Tier::misses ? missed : unsure, cost, tightness};
}

double Standings::promise(const Candidate& candidate, bool with_shared_error) const {
    constexpr double certain = std::numeric_limits<double>::infinity();
    if (rank_of(candidate).tier == Tier::out || !candidate.refutation.empty())
        return -certain;
    double least = certain;
    if (leader_is_sure_) {
        const Estimate gap = cost_gap(candidate, leader());
        const double negligible = indifference * std::abs(read(leader(), objective_response).mean);
        least = gap.half_width > 0 ? (-gap.mean - negligible) / gap.half_width : gap.mean < 0 ? certain : -certain;
    }
    for (std::size_t n = 0; n < judging_.constraints.size(); ++n) {
        const Reading slack = read(candidate, slack_response(n));
        const double spare = slack.mean - (leader_is_sure_ ? judging_.caution * remaining_ * slack.shared : 0);
        const double error = std::hypot(slack.own, with_shared_error ? slack.shared : 0);
        least = std::min(least, error > 0 ? spare / error : judging_.constraints[n].holds(spare) ? certain : -certain);
    }
    return least;
}

bool Standings::cost_is_in_doubt(const Candidate& candidate) const {
    if (!leader_is_sure_)
        return false;
    const Estimate gap = cost_gap(candidate, leader());
    return gap.half_width > 0 && gap.high() >= 0;
}

bool Standings::can_learn(const Candidate& candidate) const {
    if (!candidate.has_figures())
        return false;
    if (cost_is_in_doubt(candidate))
        return std::min(candidate.stage(), leader().stage()) < anchor_->stage();
    // An error that is small beside the anchor's is not worth lessening.
    for (std::size_t n = 0; n < judging_.constraints.size(); ++n)
        if (const Reading slack = read(candidate, slack_response(n)); slack.own > slack.shared / 2)
            return true;
    return false;
}

std::vector<Candidate*> Standings::rivals() const {
    std::multimap<double, Candidate*, std::greater<>> by_promise;
    for (Candidate* candidate : ranked_)
        if (const double chance = can_learn(*candidate) ? promise(*candidate, false) : -doubt; chance > -doubt)
            by_promise.emplace(chance, candidate);
    std::vector<Candidate*> all;
    all.reserve(by_promise.size());
    for (const auto& [chance, candidate] : by_promise)
        all.push_back(candidate);
    return all;
}

bool Standings::limit_is_in_doubt() const {
    if (anchor_->stage() >= judging_.last_stage || rank_of(leader()).tier == Tier::out)
        return false;
    for (std::size_t n = 0; n < judging_.constraints.size(); ++n)
        if (const Reading slack = read(leader(), slack_response(n)); std::abs(slack.mean) < doubt * slack.shared)
            return true;
    return false;
}

bool Standings::is_open() const {
    const auto might_lead = [&](const Candidate* candidate) { return promise(*candidate, true) > -doubt; };
    return anchor_->stage() < judging_.last_stage && (limit_is_in_doubt() || std::ranges::any_of(ranked_, might_lead));
}

} // namespace takt
