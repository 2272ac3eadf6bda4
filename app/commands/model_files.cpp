#include "app/commands/model_files.hpp"

#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "engine/io/model_file.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

std::vector<std::filesystem::path> models_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> models;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        if (entry->path().extension() == ".takt" && !entry->path().filename().string().starts_with('.'))
            models.push_back(entry->path());
    if (error || models.empty())
        throw InputError(
            fmt::format("{}: {}", folder.string(), error ? error.message() : "the folder holds no .takt file"));
    std::ranges::sort(models);
    return models;
}

std::string shown_name(const std::filesystem::path& model) {
    return model == "-" ? "standard input" : model.string();
}

} // namespace

Model load_named_model(const std::filesystem::path& path) {
    if (path != "-")
        return load_model(path);
    const std::string text = read_input(limits::model_file_bytes);
    try {
        Model model = parse_model(text);
        std::error_code gone;
        model.folder = std::filesystem::current_path(gone);
        return model;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", shown_name(path), error.what()));
    }
}

SharedPlan compile_aloud(const Model& model, const std::filesystem::path& path) {
    const Compiled compiled = compile(model);
    std::vector<std::string> errors;
    for (const Problem& problem : compiled.problems) {
        const std::string text = fmt::format("{}: {}", shown_name(path), problem.text());
        if (problem.severity == Problem::Severity::warning)
            warn(text);
        else
            errors.push_back(text);
    }
    if (!compiled.plan)
        throw InputError(fmt::format("{}", fmt::join(errors, "\nerror: ")));
    return compiled.plan;
}

int for_each_model(const std::vector<std::string>& paths,
                   const std::function<void(const std::filesystem::path&, bool)>& work) {
    std::vector<std::filesystem::path> models;
    for (const std::string& path : paths) {
        std::error_code not_there;
        if (path != "-" && std::filesystem::is_directory(path, not_there))
            std::ranges::copy(models_in(path), std::back_inserter(models));
        else
            models.emplace_back(path);
    }
    if (models.size() == 1 && models.front() == paths.front()) {
        work(models.front(), false);
        return 0;
    }
    int worst = 0;
    for (const std::filesystem::path& model : models) {
        const auto [status, message] = outcome_of([&] { work(model, true); });
        const bool is_named = message.contains(shown_name(model));
        if (!message.empty())
            tell(fmt::format("error: {}{}", is_named ? "" : shown_name(model) + ": ", message));
        worst = std::max(worst, status);
    }
    return worst;
}

} // namespace takt
