#include "engine/import/import.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/formats/bytes.hpp"
#include "engine/data/guess.hpp"
#include "engine/data/text.hpp"
#include "engine/import/gpss/gpss.hpp"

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

Imported noting_roles(Imported imported, const Table& columns) {
    for (auto at = imported.notes.begin(); const auto& [role, header] : columns)
        at = imported.notes.insert(at, fmt::format("  {}: {}", role, header.text)) + 1;
    return imported;
}

Question assume_an_answer(const Ambiguity& doubt, Table& columns) {
    columns.set(doubt.key, doubt.answers.front().value);
    return {doubt.key, doubt.cell + " is ambiguous.", doubt.answers};
}

/// Adds what the times and durations could be read as. With any answer to one doubt, the next shows.
[[noreturn]] void ask_everything(const DataSheet& sheet, Table columns, std::vector<Question> questions) {
    const std::string help = questions.front().answers.empty() ? columns_with_examples(sheet) : "";
    const std::string duration = columns["duration"].text;
    for (bool doubtful = true; doubtful;) {
        try {
            if (columns["time"].text != no_column)
                read_arrival_moments(sheet, columns);
            if (!duration.empty() && duration != no_column && duration != from_stamps)
                read_series(sheet, parse_column_choice(duration, &sheet), columns);
            doubtful = false;
        } catch (const Ambiguity& doubt) {
            doubtful = !columns.contains(doubt.key);
            questions.push_back(assume_an_answer(doubt, columns));
        }
    }
    throw OpenQuestions(sheet.source, std::move(questions), help);
}

Imported import_sheet(const std::filesystem::path& file, const std::filesystem::path& folder, const Table& options) {
    DataSheet sheet = read_arrival_sheet(file, options);
    if (sheet.sheet_names.size() < 2 &&
        (sheet.columns.size() < 2 || std::ranges::none_of(sheet.columns, holds_figures)))
        refuse_unknown_kind(sheet.source);
    Table columns = guess_columns(sheet, options, true);
    const bool has_routes = columns.contains("order") && columns.contains("at") && !options.contains("table");
    const bool generalizes = options.contains("generalize");
    if (const Table table = has_routes || generalizes ? Table() : guess_time_table(sheet, options);
        table.contains("table")) {
        const TimeTable times = read_time_table(std::move(sheet), table);
        return noting_roles({model_for_time_table(file, times), {}, times.notes}, table);
    }
    for (const std::string_view key : {"shop", "table", "until", "value", "generalize"})
        columns.set(key, {});
    // A sheet that is put before this one later must not change the model.
    columns.set("sheet", sheet.sheet_names.size() > 1 ? sheet.sheet_name : "");
    if (auto questions = questions_about_log(sheet, columns); !questions.empty())
        ask_everything(sheet, columns, std::move(questions));
    try {
        const auto kept = load_arrivals(file, std::move(sheet), columns, Model().unit);
        return noting_roles(generalizes ? generalize_log(file, columns) : import_log(file, folder, columns), columns);
    } catch (const Ambiguity& doubt) {
        const Question first = assume_an_answer(doubt, columns);
        ask_everything(read_arrival_sheet(file, columns), columns, {first});
    }
}

} // namespace

OpenQuestions::OpenQuestions(const std::string& source, std::vector<Question> questions, std::string help)
    : InputError(all_asked(source, questions, help)), source(source), questions(std::move(questions)),
      help(std::move(help)) {}

Imported import_model(const std::filesystem::path& file, const std::filesystem::path& folder, const Table& options) {
    Imported imported = is_gpss_program(file) ? import_gpss(file, options["end"].text)
                        : !options.contains("generalize") && is_job_shop(file)
                            ? import_job_shop(file, options["shop"].text)
                        : options.empty() && has_routings(file) ? import_shop_tables(file, folder)
                                                                : import_sheet(file, folder, options);
    imported.model.folder = folder;
    return imported;
}

} // namespace takt
