#pragma once

#include "engine/io/files.hpp"
#include "engine/model/model.hpp"
#include "engine/model/problem.hpp"

namespace takt {

inline constexpr int model_format_version = 2;

/// Checks only the shape of the text; `compile` checks its meaning. Throws an InputError that names the line.
Model parse_model(std::string_view text);

/// The same model always gives the same bytes, with one block or link a line and defaults left out.
/// The model need not be valid, but the names within each of its tables must differ.
std::string model_text(const Model& model);

/// Sets the model's `folder`. Throws an InputError that names the file.
Model load_model(const std::filesystem::path& path);

/// Throws OutputError, and then leaves the old file whole.
void save_model(const Model& model, const std::filesystem::path& path);

} // namespace takt
