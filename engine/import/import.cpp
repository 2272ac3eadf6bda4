#include "engine/import/import.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/formats/bytes.hpp"
#include "engine/data/guess.hpp"
#include "engine/data/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

std::string all_asked(const std::string& source, const std::vector<Question>& questions, const std::string& help) {
    std::string text = source + " needs more to be said.";
    for (const Question& question : questions)
        text += fmt::format("\n{} Set the option \"{}\".", question.text, question.key);
    return help.empty() ? text : text + '\n' + help;
}

std::string columns_with_examples(const DataSheet& sheet) {
    std::string text = "Its columns, with their first cells:";
    for (std::size_t n = 0; n < std::min<std::size_t>(sheet.columns.size(), 30); ++n)
        text += fmt::format("\n  {}: {}", excerpt(sheet.columns[n].header), excerpt(sheet.columns[n][0]));
    text += "\nA table of counts, rates or shifts needs the option \"table\". A list of arrivals needs no import: make "
            "it a generator's file.";
    return text + (sheet.sheet_names.size() > 1 ? "\nIts sheets: " + quoted_list(sheet.sheet_names) : "");
}

bool holds_figures(const Column& column) {
    for (std::size_t row = 0; row < column.size(); ++row)
        if (!column[row].empty())
            return form_of(column) != Series::Form::words || holds_slots(column);
    return false;
}

std::vector<std::string> roles_as_notes(const Table& columns) {
    std::vector<std::string> notes;
    for (const auto& [role, header] : columns)
        notes.push_back(fmt::format("  {}: {}", role, header.text));
    return notes;
}

} // namespace

OpenQuestions::OpenQuestions(const std::string& source, std::vector<Question> questions, std::string help)
    : InputError(all_asked(source, questions, help)), source(source), questions(std::move(questions)),
      help(std::move(help)) {}

Imported import_model(const std::filesystem::path& file, const std::filesystem::path& folder, const Table& options) {
    if (is_job_shop(file)) {
        Imported shop = import_job_shop(file, options["shop"].text);
        shop.model.folder = folder;
        return shop;
    }
    Table columns;
    {
        DataSheet sheet = read_arrival_sheet(file, options);
        if (sheet.sheet_names.size() < 2 &&
            (sheet.columns.size() < 2 || std::ranges::none_of(sheet.columns, holds_figures)))
            refuse_unknown_kind(sheet.source);
        columns = guess_columns(sheet, options, true);
        const bool has_routes = columns.contains("order") && columns.contains("at") && !options.contains("table");
        if (const Table table = has_routes ? Table() : guess_time_table(sheet, options); table.contains("table")) {
            const TimeTable times = read_time_table(std::move(sheet), table);
            Imported imported{model_for_time_table(file, times), {}, roles_as_notes(table)};
            imported.model.folder = folder;
            imported.notes.insert(imported.notes.end(), times.notes.begin(), times.notes.end());
            return imported;
        }
        if (auto questions = questions_about_log(sheet, columns); !questions.empty())
            throw OpenQuestions(sheet.source, std::move(questions), columns_with_examples(sheet));
    }
    for (const std::string_view key : {"shop", "table", "until", "value"})
        columns.set(key, {});
    Imported imported = import_log(file, folder, columns);
    const std::vector<std::string> roles = roles_as_notes(columns);
    imported.notes.insert(imported.notes.begin(), roles.begin(), roles.end());
    return imported;
}

} // namespace takt
