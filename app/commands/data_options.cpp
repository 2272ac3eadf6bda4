#include "app/commands/data_options.hpp"

#include "engine/data/series.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {

void add_column_option(CLI::App& command, Table& columns, const std::string& key, const std::string& help) {
    const auto set = [&columns, key](const std::string& value) { columns.set(key, value); };
    const bool is_header = std::ranges::count(reading_options, key) == 0;
    command.add_option_function<std::string>(fmt::format("--{}", key), set, help)
        ->type_name(is_header ? "NAME" : "TEXT");
}

void add_reading_options(CLI::App& command, Table& options) {
    add_column_option(command, options, "where", R"(Only the rows where this holds, such as 'outcome == "done"')");
    add_column_option(command, options, "dates", "day first, month first, year first, spreadsheet, unix or none");
    add_column_option(command, options, "decimal", "point or comma");
}

void reading_data(const std::function<void()>& work) {
    try {
        work();
    } catch (const Ambiguity& doubt) {
        std::vector<std::string> choices;
        choices.reserve(doubt.answers.size());
        for (const auto& [value, meaning] : doubt.answers)
            choices.push_back(fmt::format("--{} '{}' ({})", doubt.key, value, meaning));
        throw InputError(fmt::format("{} is ambiguous. Add {}.", doubt.cell, fmt::join(choices, " or ")));
    }
}

} // namespace takt
