#include "engine/study/scenarios.hpp"

#include "engine/edit/field_setting.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/study/goal.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <set>

namespace takt {
namespace {

void check_scenario_count(double count) {
    if (count > most_scenarios)
        throw InputError(fmt::format("{:.0f} scenarios are more than the limit of {}", count, most_scenarios));
}

void add_range(Sweep& sweep, std::string_view text) {
    const SearchRange range = parse_range(fmt::format("{}={}", sweep.name, text));
    check_scenario_count(static_cast<double>(range.steps() + 1 + std::ssize(sweep.values)));
    for (std::int64_t step = 0; step <= range.steps(); ++step)
        sweep.values.push_back(range.value(step));
}

} // namespace

Scenario find_scenario(const Model& model, std::string_view name) {
    if (model.scenarios.contains(name))
        return {std::string(name), model.scenarios[name].table};
    std::vector<std::string_view> known;
    for (const Entry& entry : model.scenarios)
        known.push_back(entry.name);
    throw InputError(fmt::format(R"(the model has no scenario "{}".{})", name, did_you_mean(name, known)));
}

std::vector<Scenario> named_scenarios(const Model& model) {
    check_scenario_count(static_cast<double>(model.scenarios.size()));
    std::vector<Scenario> scenarios;
    if (model.scenarios.size() == 1)
        scenarios.push_back({unchanged_scenario});
    for (const auto& [name, value] : model.scenarios)
        scenarios.push_back({name, value.table});
    return scenarios;
}

Sweep parse_sweep(std::string_view text) {
    const auto [name, list] = parse_setting(text);
    Sweep sweep{name};
    for (const std::string_view value : listed_values(list.text)) {
        if (value.empty())
            throw InputError(fmt::format("sweep of {}: a value is missing beside a comma", name));
        if (value.contains("..") && !value.contains('/'))
            add_range(sweep, value);
        else
            sweep.values.emplace_back(value);
    }
    return sweep;
}

std::vector<Scenario> swept(const std::vector<Scenario>& scenarios, const Sweep& sweep) {
    check_scenario_count(static_cast<double>(scenarios.size() * sweep.values.size()));
    std::vector<Scenario> all;
    for (const Scenario& scenario : scenarios) {
        for (const std::string& value : sweep.values) {
            Scenario& made = all.emplace_back(scenario);
            made.name += fmt::format("{}{}={}", made.name.empty() ? "" : ", ", sweep.name, value);
            made.settings.entries.push_back({sweep.name, value});
        }
    }
    return all;
}

std::vector<Design> designs_for(const Model& model, const std::vector<Scenario>& scenarios) {
    Model common = model;
    common.scenarios = {};
    std::vector<Design> designs;
    for (const auto& [name, settings] : scenarios) {
        try {
            designs.push_back({name, compile_or_throw(with_settings(common, settings)), settings});
        } catch (const InputError& error) {
            if (name.empty())
                throw;
            throw InputError(fmt::format(R"(scenario "{}": {})", name, error.what()));
        }
    }
    return designs;
}

std::int64_t replications_to_compare(const Model& model) {
    return model.run.replications > 1 ? model.run.replications : 30;
}

std::vector<Row> headline_rows(const Outline& outline) {
    std::vector<Row> rows;
    for (const Entry& measure : outline.model.measures)
        rows.push_back({"", "", measure.name});
    // Copies are told of together.
    const std::set<std::string_view> in_families = outline.nesting.names_apart();
    for (const std::string_view statistic : {"within_target", "mean"})
        for (const Row& row : outline.rows)
            if (row.statistic == statistic && row.type.empty() && outline.model.record(row.block) &&
                !in_families.contains(row.block))
                rows.push_back(row);
    if (const Row cost{.statistic = "cost"};
        std::ranges::contains(outline.rows, cost) && !std::ranges::contains(rows, cost))
        rows.insert(rows.end(), {cost, {.statistic = "cost_per_entity"}});
    for (const std::string_view statistic :
         {"fill_rate", "within_target", "flow_time_mean", "throughput", "wait_mean", "timed_out", "utilization"}) {
        for (const Row& row : outline.rows)
            if (row.statistic == statistic && row.type.empty() && !in_families.contains(row.block) &&
                !outline.model.record(row.block) && (statistic != "flow_time_mean" || row.block.empty()))
                rows.push_back(row);
    }
    return rows;
}

} // namespace takt
