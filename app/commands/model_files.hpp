#pragma once

#include "engine/plan/compile.hpp"

#include <functional>

namespace takt {

/// `-` stands for standard input, and the paths in that model start from the working folder. Throws InputError.
Model load_named_model(const std::filesystem::path& path);

/// Shows the warnings, and throws an InputError that lists the errors.
SharedPlan compile_aloud(const Model& model, const std::filesystem::path& path);

/// Calls `work` for each model, with a folder standing for the models in it. If there are several, one that fails
/// does not stop the others: its error is shown, and the worst status is returned.
int for_each_model(const std::vector<std::string>& paths,
                   const std::function<void(const std::filesystem::path&, bool is_one_of_many)>& work);

} // namespace takt
