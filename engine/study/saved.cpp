#include "engine/study/saved.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/study/shifts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {

const Study& find_study(const Model& model, std::string_view name) {
    std::vector<std::string_view> known;
    for (const Study& study : model.studies) {
        if (study.name == name)
            return study;
        known.push_back(study.name);
    }
    const std::string hint = did_you_mean(name, known);
    throw InputError(fmt::format(
        R"(the model has no study "{}".{})", name,
        !hint.empty() || known.empty() ? hint : fmt::format(R"( It has "{}".)", fmt::join(known, R"(", ")"))));
}

std::vector<Scenario> scenarios_of(const Model& model, const Study& study, const Table& settings) {
    std::vector<Scenario> all;
    all.reserve(study.scenarios.size());
    for (const std::string& name : study.scenarios)
        all.push_back(find_scenario(model, name));
    if (all.empty())
        all = study.vary.empty() ? named_scenarios(model) : std::vector<Scenario>(1);
    else if (all.size() == 1 && study.vary.empty())
        all.insert(all.begin(), {unchanged_scenario});
    for (Scenario& scenario : all)
        scenario.settings.entries.insert(scenario.settings.entries.end(), settings.begin(), settings.end());
    for (const auto& [setting, values] : study.vary) {
        const Sweep sweep = parse_sweep(setting + '=' + values.text);
        refuse_to_drop_shifts(with_settings(model, settings), sweep.name, sweep.values);
        all = swept(all, sweep);
    }
    return all;
}

Goal goal_of(const Study& study) {
    Goal goal{.objective = study.objective, .maximize = study.maximize};
    for (const auto& [name, range] : study.vary)
        goal.ranges.push_back(parse_range(name + '=' + range.text));
    if (!study.constraints.empty())
        goal.constraints.push_back(study.constraints);
    return goal;
}

void save_study(Model& model, const Study& study) {
    const auto old = std::ranges::find(model.studies, study.name, &Study::name);
    (old == model.studies.end() ? model.studies.emplace_back() : *old) = study;
}

} // namespace takt
