#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/model_files.hpp"
#include "engine/io/sheet.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

void check_model(const std::filesystem::path& path, bool) {
    const Model model = load_named_model(path);
    compile_aloud(model, path);
    designs_for(model, named_scenarios(model));
    print(printable(fmt::format("{}: ready to run, with {} and {}\n", path.string(),
                                counted(std::ssize(model.blocks), "block"), counted(std::ssize(model.links), "link"))));
}

} // namespace

void add_check_command(CLI::App& app) {
    const auto models = std::make_shared<std::vector<std::string>>();
    CLI::App* command = app.add_subcommand("check", "Look for errors in models without running them");
    command->add_option("MODEL", *models, "Model files, folders of them, or - for standard input")
        ->required()
        ->type_name("");
    command->callback([models] {
        if (const int status = for_each_model(*models, check_model))
            throw Failed{status};
    });
}

} // namespace takt
