#pragma once

#include "engine/study/search.hpp"
#include "engine/study/sensitivity.hpp"
#include "ui/answers/answers.hpp"
#include "ui/floor/traffic.hpp"
#include "ui/studies/comparison.hpp"

#include <variant>

namespace takt::ui {

/// All that a report tells, before any of it is drawn.
struct Findings {
    struct OfStudy {
        Study study;
        /// A text says why the study could not be done.
        std::variant<QString, Comparison, SearchResult, Sensitivity> outcome;
    };

    /// With the layout and the choices that it has now, which the answers' own may lack.
    Model model;
    std::shared_ptr<const Answers> answers;
    std::vector<OfStudy> studies;
    LegCounts traffic;
};

/// What matters and the model's scenarios, unless a saved study asks the same, and then the saved studies.
std::vector<Study> reportable_studies(const Model& model);

/// Runs the model, unless its `answers` are given, and then the studies. Nothing if the crew is cancelled.
/// Throws the InputError or RunFault of the model itself.
std::optional<Findings> work_out_findings(Crew& crew, const Model& model, const std::vector<Study>& studies,
                                          std::shared_ptr<const Answers> answers = {});

} // namespace takt::ui
