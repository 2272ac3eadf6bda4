#include "engine/study/verdict.hpp"

#include <cmath>

namespace takt {

Verdict judge(const Row& row, const Estimate& difference) {
    if (std::isnan(difference.half_width))
        return Verdict::unknown;
    if (difference.low() <= 0 && difference.high() >= 0)
        return difference.half_width == 0 ? Verdict::same : Verdict::too_close;
    const Statistic* statistic = find_statistic(row);
    if (!statistic || statistic->better == 0)
        return difference.mean > 0 ? Verdict::higher : Verdict::lower;
    return difference.mean * statistic->better > 0 ? Verdict::better : Verdict::worse;
}

std::string_view verdict_text(Verdict verdict) {
    constexpr std::array words{"", "the same", "too close to call", "better", "worse", "higher", "lower"};
    return words[static_cast<std::size_t>(verdict)];
}

Change change_of(const Row& row, const Estimate& difference, const Estimate& with_unfinished) {
    const Verdict verdict = judge(row, with_unfinished);
    const bool turned = verdict != judge(row, difference);
    return {turned ? with_unfinished : difference, verdict, turned};
}

std::string change_text(const Change& change) {
    return std::string(verdict_text(change.verdict)) +
           (change.counts_unfinished ? ", counting those still inside" : "");
}

} // namespace takt
