#include "ui/publishing/findings.hpp"

#include "engine/study/saved.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

decltype(Findings::OfStudy::outcome) outcome_of(Crew& crew, const Model& model, const Study& study) {
    try {
        if (study.kind == Study::Kind::search)
            return search(crew, model, goal_of(study));
        if (study.kind == Study::Kind::sensitivity)
            return find_sensitivity(crew, model, replications_to_compare(model));
        Comparison comparison;
        work_out_comparison(crew, model, scenarios_of(model, study), !study.vary.empty(),
                            replications_to_compare(model), [&](const Comparison& latest) { comparison = latest; });
        return comparison;
    } catch (const InputError& error) {
        return sentence(error.what());
    } catch (const RunFault& fault) {
        return sentence(fault.what());
    }
}

} // namespace

std::vector<Study> reportable_studies(const Model& model) {
    const auto is_saved = [&](Study::Kind kind) {
        return std::ranges::any_of(model.studies, [&](const Study& study) {
            return study.kind == kind && study.vary.empty() && study.scenarios.empty();
        });
    };
    std::vector<Study> studies;
    if (!is_saved(Study::Kind::sensitivity))
        studies.push_back({"What matters", Study::Kind::sensitivity});
    if (!model.scenarios.empty() && !is_saved(Study::Kind::compare))
        studies.push_back({"The scenarios", Study::Kind::compare});
    studies.insert(studies.end(), model.studies.begin(), model.studies.end());
    return studies;
}

std::optional<Findings> work_out_findings(Crew& crew, const Model& model, const std::vector<Study>& studies,
                                          std::shared_ptr<const Answers> answers) {
    if (!answers)
        work_out_answers(crew, compile_or_throw(model), [&](auto latest) { answers = std::move(latest); });
    Findings findings{model, answers};
    if (!model.floor.places.empty())
        findings.traffic = count_traffic(crew, compile_or_throw(model));
    for (const Study& study : studies)
        if (!crew.cancelled())
            findings.studies.push_back({study, outcome_of(crew, model, study)});
    return crew.cancelled() ? std::nullopt : std::optional(std::move(findings));
}

} // namespace takt::ui
