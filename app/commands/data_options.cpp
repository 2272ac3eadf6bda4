#include "app/commands/data_options.hpp"

#include "engine/import/import.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

std::vector<std::string> answers_as_options(const std::string& key, const std::vector<Ambiguity::Answer>& answers) {
    std::vector<std::string> choices;
    choices.reserve(answers.size());
    for (const auto& [value, meaning] : answers)
        choices.push_back(fmt::format("--{} '{}' ({})", key, value, meaning));
    return choices;
}

} // namespace

void add_column_option(CLI::App& command, Table& columns, const std::string& key, const std::string& help) {
    const auto set = [&columns, key](const std::string& value) { columns.set(key, value); };
    const bool is_header = std::ranges::count(reading_options, key) == 0;
    command.add_option_function<std::string>(fmt::format("--{}", key), set, help)
        ->type_name(is_header ? "NAME" : "TEXT");
}

void add_reading_options(CLI::App& command, Table& options) {
    add_column_option(command, options, "sheet", "The sheet of a workbook, if not the first");
    add_column_option(command, options, "where", R"(Only the rows where this holds, such as 'outcome == "done"')");
    add_column_option(command, options, "dates", "day first, month first, year first, spreadsheet, unix or none");
    add_column_option(command, options, "decimal", "point or comma");
}

void reading_data(const std::function<void()>& work) {
    try {
        work();
    } catch (const Ambiguity& doubt) {
        throw InputError(fmt::format("{} is ambiguous. Add {}.", doubt.cell,
                                     fmt::join(answers_as_options(doubt.key, doubt.answers), " or ")));
    } catch (const OpenQuestions& open) {
        std::string text = "before " + open.source + " can be imported:";
        for (const auto& [key, question, answers] : open.questions)
            text += answers.empty() ? fmt::format("\n  {} Add --{}.", question, key)
                                    : fmt::format("\n  {} Add one of:\n    {}", question,
                                                  fmt::join(answers_as_options(key, answers), "\n    "));
        throw InputError(open.help.empty() ? text : text + '\n' + open.help);
    }
}

} // namespace takt
