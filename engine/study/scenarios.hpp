#pragma once

#include "engine/study/replications.hpp"
#include "engine/study/settings.hpp"

namespace takt {

struct Scenario {
    std::string name;
    Table settings;
};

/// Throws an InputError that offers the nearest name.
Scenario find_scenario(const Model& model, std::string_view name);

inline constexpr const char* unchanged_scenario = "As modelled";

/// The model's own. A lone one follows the unchanged model, so that there is something to compare it with.
std::vector<Scenario> named_scenarios(const Model& model);

struct Sweep {
    std::string name;
    std::vector<std::string> values;
};

inline constexpr std::size_t most_scenarios = 10'000;

/// From `agents=40..50`, `load=0.5..0.9:0.1` or `Lathes.order=fifo,lifo`. Throws InputError.
Sweep parse_sweep(std::string_view text);

/// Each scenario with each of the sweep's values. Throws InputError if they are too many.
std::vector<Scenario> swept(const std::vector<Scenario>& scenarios, const Sweep& sweep);

/// Throws an InputError that names the scenario.
std::vector<Design> designs_for(const Model& model, const std::vector<Scenario>& scenarios);

/// The model's replications; or, if it asks for just one, enough to tell designs apart.
std::int64_t replications_to_compare(const Model& model);

/// The figures that most often decide between designs, the most telling first.
std::vector<Row> headline_rows(const Outline& outline);

} // namespace takt
