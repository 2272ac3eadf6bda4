#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/io/files.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

/// For the first argument that the command did not understand.
std::string nearest_option(const CLI::App& app) {
    const std::vector<std::string> unknown = app.remaining(true);
    if (unknown.empty() || app.get_subcommands().empty())
        return "";
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_subcommands().front()->get_options())
        names.push_back(option->get_name());
    return did_you_mean(unknown.front(), std::vector<std::string_view>(names.begin(), names.end()));
}

} // namespace

Outcome outcome_of(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const Failed& failed) {
        return {failed.status};
    } catch (const OutputError& error) {
        return {1, error.what()};
    } catch (const InputError& error) {
        return {2, error.what()};
    } catch (const RunFault& fault) {
        return {3, fault.what()};
    } catch (const std::bad_alloc&) {
        return {3, "the model needs more memory than there is"};
    }
}

Outcome run_command_line(int argc, char** argv, Crew& crew) {
    open_console(crew);
    CLI::App app("Runs Takt's discrete-event models without a window.");
    app.set_version_flag("--version", "Takt " TAKT_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    add_check_command(app);
    add_run_command(app, crew);
    add_compare_command(app, crew);
    add_optimize_command(app, crew);
    add_sensitivity_command(app, crew);
    add_fit_command(app);
    add_import_command(app);
    app.footer("Each command has its own --help. Examples:\n"
               "  takt-cli run barbershop.takt --replications 1000 --out results\n"
               "  takt-cli compare office.takt --sweep toilets=1..3\n"
               "  takt-cli fit calls.csv --column 'Talk in s'");

    Outcome outcome = outcome_of([&] {
        std::vector<std::string_view> commands;
        for (const CLI::App* command : app.get_subcommands({}))
            commands.push_back(command->get_name());
        if (argc < 2)
            throw InputError(fmt::format("name a command: {}. --help says more.", fmt::join(commands, ", ")));
        if (argv[1][0] != '-' && std::ranges::find(commands, argv[1]) == commands.end())
            throw InputError(fmt::format(R"("{}" is not one of the commands {}.{})", argv[1], fmt::join(commands, ", "),
                                         std::string_view(argv[1]).ends_with(".takt")
                                             ? " To run the model, put run before it."
                                             : did_you_mean(argv[1], commands)));
        try {
            app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            app.exit(request, text, text);
            print(text.str());
        } catch (const CLI::ParseError& error) {
            throw InputError(fmt::format("{}.{}\n--help lists the options.", error.what(), nearest_option(app)));
        }
    });
    if (outcome.status == 0 && crew.cancelled())
        outcome.status = interrupted_status();
    return outcome;
}

int conclude(const Outcome& outcome) {
    if (!outcome.message.empty())
        tell("error: " + outcome.message);
    const Outcome closing = outcome_of(close_console);
    if (outcome.status != 0 || closing.status == 0)
        return outcome.status;
    tell("error: " + closing.message);
    return closing.status;
}

} // namespace takt
