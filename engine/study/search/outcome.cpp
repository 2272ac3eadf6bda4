// What is said and shown of a search's result.
#include "engine/study/search.hpp"
#include "engine/study/settings.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {

std::string best_so_far(const SearchResult& result) {
    return result.best ? fmt::format("Best so far: {}.", settings_text(result.best->settings))
                       : "Nothing so far meets the constraints.";
}

std::string search_verdict(const SearchResult& result) {
    if (result.partial)
        return "Partial search, not confirmed. " + best_so_far(result);
    if (!result.best) {
        return fmt::format(
            "Nothing {} meets the constraints.{}", result.exhaustive ? "in these ranges" : "that was tried",
            result.tried.empty() ? ""
                                 : fmt::format(" The nearest is {}.", settings_text(result.tried.front().settings)));
    }
    std::string text = fmt::format("Best: {}, confirmed on {}.", settings_text(result.best->settings),
                                   counted(result.best->replications, "fresh replication"));
    if (!result.clearly_meets)
        text += " It meets the constraints on average, but too narrowly to be sure.";
    if (result.bolder)
        text += fmt::format(" {} may do too, but is too near the limit to be sure.", settings_text(*result.bolder));
    if (result.ties.size() == 1)
        text += fmt::format(" Too close to call against {}.", settings_text(result.ties.front()));
    else if (!result.ties.empty())
        text += fmt::format(" Too close to call against {} others.", result.ties.size());
    return text;
}

std::string Contender::remark() const {
    if (!failure.empty())
        return failure.substr(0, failure.find('\n'));
    return refuted ? "failed on fresh random numbers" : meets_constraints ? "" : "misses a constraint";
}

std::vector<const Contender*> closest_contenders(const SearchResult& result, std::size_t most) {
    const std::size_t misses = std::ranges::count(result.tried, false, &Contender::meets_constraints);
    std::vector<const Contender*> shown;
    for (const Contender& contender : result.tried)
        if (shown.size() < most - (contender.meets_constraints ? std::min(misses, most / 3) : 0))
            shown.push_back(&contender);
    return shown;
}

std::vector<const Contender*> trade_off(const Goal& goal, const SearchResult& result, std::size_t constraint) {
    std::multimap<std::pair<double, double>, const Contender*> by_cost;
    for (const Contender& contender : result.tried) {
        bool takes_part = contender.failure.empty() && std::isfinite(contender.objective.mean);
        for (std::size_t n = 0; n < result.constraints.size() && takes_part; ++n)
            takes_part =
                n == constraint ? std::isfinite(contender.slacks[n]) : result.constraints[n].holds(contender.slacks[n]);
        if (takes_part)
            by_cost.emplace(
                std::pair((goal.maximize ? -1 : 1) * contender.objective.mean, -contender.slacks[constraint]),
                &contender);
    }
    std::vector<const Contender*> frontier;
    for (const auto& [key, contender] : by_cost)
        if (frontier.empty() || contender->slacks[constraint] > frontier.back()->slacks[constraint])
            frontier.push_back(contender);
    return frontier;
}

} // namespace takt
