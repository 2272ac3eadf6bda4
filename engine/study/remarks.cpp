#include "engine/study/remarks.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/study/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace takt {
namespace {

/// Also by way of other measures, each of which is looked into once.
bool reads_a_percentile(const Table& measures, const std::string& measure) {
    std::set<std::string> seen{measure};
    std::vector<Syntax> unread{parse_expression(measures[measure].text)};
    while (!unread.empty()) {
        Syntax syntax = std::move(unread.back());
        unread.pop_back();
        std::ranges::move(syntax.arguments, std::back_inserter(unread));
        if (syntax.form != Syntax::Form::name)
            continue;
        if (!syntax.member.empty() || !measures.contains(syntax.word)) {
            if (percentile_share(syntax.member.empty() ? syntax.word : syntax.member))
                return true;
        } else if (seen.insert(syntax.word).second) {
            unread.push_back(parse_expression(measures[syntax.word].text));
        }
    }
    return false;
}

} // namespace

std::string basis_remark(const Estimate& estimate, std::int64_t replications) {
    return estimate.replications == 0 || estimate.replications >= replications
               ? ""
               : fmt::format("from {} of {} replications", estimate.replications, replications);
}

std::string figure_remark(const Summary& summary, std::size_t row) {
    std::string remark = basis_remark(summary.estimates[row], summary.replications);
    const Table& measures = summary.outline().model.measures;
    if (summary.replications > 1 && row + measures.size() >= summary.rows().size() &&
        reads_a_percentile(measures, summary.rows()[row].statistic))
        remark += fmt::format("{}averages each replication's own percentile", remark.empty() ? "" : "; ");
    return remark;
}

} // namespace takt
