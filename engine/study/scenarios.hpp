#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// Gives a value to a parameter, to a resource's units, or to a field: `Lathes.machines`, or `*.order` for every
/// block that has the field. An `order` that is none of the named ones is taken as `order_by`. Throws InputError.
void apply_setting(Model& model, std::string_view name, const std::string& value);
Model with_settings(Model model, const Table& settings);

/// The value that a setting has in the model; for `*`, in the first block. Throws InputError.
std::string setting_value(const Model& model, std::string_view name);

/// From `agents=46`. Throws InputError.
Entry parse_setting(std::string_view text);

/// "agents=46, Calls.order=fifo".
std::string settings_text(const Table& settings);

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
