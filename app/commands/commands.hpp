#pragma once

#include "app/commands/command_line.hpp"

namespace CLI {
class App;
}

// Each adds a subcommand whose callback does the work. A failure is an InputError, OutputError or RunFault.
namespace takt {

void add_check_command(CLI::App& app);
void add_run_command(CLI::App& app, Crew& crew);
void add_compare_command(CLI::App& app, Crew& crew);
void add_optimize_command(CLI::App& app, Crew& crew);
void add_sensitivity_command(CLI::App& app, Crew& crew);
void add_fit_command(CLI::App& app);
void add_import_command(CLI::App& app);

/// Ends a command that has already shown its errors.
struct Failed {
    int status;
};

/// Does the work, and turns what it throws into a status and a message.
Outcome outcome_of(const std::function<void()>& work);

} // namespace takt
