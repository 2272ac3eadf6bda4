#pragma once

#include "engine/expression/syntax.hpp"
#include "engine/model/model.hpp"

#include <set>

// The paths by which a model names its data files: in the `file` of a generator or table, and in `sample(...)`.
namespace takt {

/// How a model in `folder` names the file. A model that has no folder yet needs the whole path.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

/// As they are written.
std::set<std::string> data_paths(Model model);

/// The file that the model calls `path` is now `file`. Other missing files that lie beside it are found too.
void relocate(Model& model, const std::string& path, const std::filesystem::path& file);

/// Gives the model another folder, from which its paths lead to the same files.
void move_to_folder(Model& model, const std::filesystem::path& folder);

} // namespace takt
