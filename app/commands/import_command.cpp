#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/data_options.hpp"
#include "app/commands/tables.hpp"
#include "engine/import/gpss/gpss.hpp"
#include "engine/io/model_file.hpp"
#include "engine/study/wording.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

struct ImportCommand {
    std::string file;
    std::string target;
    Table columns;
    bool force = false;

    void import() const {
        if (std::error_code error; std::filesystem::equivalent(file, target, error))
            throw InputError(fmt::format("--to: the model would replace {}, which it is made from", file));
        if (std::error_code missing; !force && std::filesystem::is_regular_file(target, missing) &&
                                     std::filesystem::file_size(target, missing) > 0)
            throw OutputError(fmt::format("cannot write {}: it is there already. --force replaces it.", target));
        const Imported imported = import_model(file, std::filesystem::absolute(target).parent_path(), columns);
        for (const std::string& warning : imported.warnings)
            warn(warning);
        save_model(imported.model, target);
        const auto groups = std::ranges::count(imported.model.blocks, BlockKind::machine_group, &Block::kind);
        tell(fmt::format("Wrote {}, with {}.", target,
                         is_gpss_program(file) ? counted(std::ssize(imported.model.blocks), "block")
                         : groups == 0         ? "a schedule"
                                               : counted(groups, "machine group")));
        for (const std::string& note : imported.notes)
            tell(note);
        if (!imported.likeness.empty())
            print(likeness_table(imported.likeness));
        if (imported.needs_end)
            warn("neither a START nor a timer ends the run. When should it end? Add --end here, or when you run it.");
    }
};

} // namespace

void add_import_command(CLI::App& app) {
    const auto job = std::make_shared<ImportCommand>();
    CLI::App* command =
        app.add_subcommand("import", "Make a model of a shop, an event log, a table of time or a GPSS program");
    command
        ->add_option(
            "FILE", job->file,
            "A job shop, flow shop or flexible shop as text, a GPSS program, or a CSV, .xlsx, .ods or .xes file")
        ->required();
    command->add_option("--to", job->target, "The model file to write")->type_name("MODEL")->required();
    command->add_flag("--force", job->force, "Replace that file if it is there");
    command->add_flag_callback(
        "--generalize", [job] { job->columns.set("generalize", "true"); },
        "Of a log, make a model with its rates, routes, times and shifts in place of a replay");
    add_column_option(*command, job->columns, "order", "The column of the order, if the guess is wrong");
    add_column_option(*command, job->columns, "at", "The column of the activity");
    add_column_option(*command, job->columns, "time", "The column of the start");
    add_column_option(*command, job->columns, "date", "The column of its date, if that is apart");
    add_column_option(*command, job->columns, "duration", "The column of the duration, 'END - START' or 'from stamps'");
    add_column_option(*command, job->columns, "lifecycle",
                      "With 'from stamps', the column that says start or complete");
    add_column_option(*command, job->columns, "resource", "The column of who did the step, or 'none'");
    add_column_option(*command, job->columns, "gaps", "The delay for the gaps between a log's steps, or 'none'");
    add_column_option(*command, job->columns, "shop", "The name or number of the shop, if the file has several");
    add_column_option(*command, job->columns, "table", "What a table of time holds: counts, rates or shifts");
    add_column_option(*command, job->columns, "until", "The column of each interval's end in such a table");
    add_column_option(*command, job->columns, "value", "The column of its figures");
    add_column_option(*command, job->columns, "end", "When to end a GPSS program that has no START and no timer");
    command->get_option("--end")->type_name("TIME");
    add_reading_options(*command, job->columns);
    command->callback([job] { reading_data([&] { job->import(); }); });
}

} // namespace takt
