#pragma once

#include "engine/study/scenarios.hpp"
#include "ui/charts/plot_content.hpp"
#include "ui/studies/result_table.hpp"

namespace takt::ui {

/// What became of each scenario of a comparison.
struct Comparison {
    struct Outcome {
        Scenario scenario;
        /// What stopped its run. It then has no summary.
        std::string fault;
        /// The queues that grow without bound.
        std::vector<std::string> growing;
    };

    /// Whether the scenarios are the values of a sweep, and so all make the same settings.
    bool is_sweep = false;
    std::vector<Outcome> outcomes;
    /// Of the scenarios that ran, in order.
    std::vector<Summary> summaries;
};

/// Passes on the comparison as it sharpens. A fault rules out its scenario, and is thrown only if no other is left.
void work_out_comparison(Crew& crew, const Model& model, const std::vector<Scenario>& scenarios, bool is_sweep,
                         std::int64_t replications, const std::function<void(const Comparison&)>& take);

/// One figure of a comparison that has summaries.
Listing listing_of(const Comparison& comparison, const Row& row);
/// Each design's paired difference from the first; or, in a sweep of numbers or of two settings, the figure itself.
TitledChart chart_of(const Comparison& comparison, const Row& row);
/// Which design gains most, in a sentence.
QString comparison_text(const Comparison& comparison, const Row& row);

} // namespace takt::ui
