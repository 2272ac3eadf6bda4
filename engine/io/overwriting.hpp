#pragma once

#include "engine/io/files.hpp"
#include "engine/model/model.hpp"

// Which files an export may replace. Each of these throws an OutputError that names the file.
namespace takt {

/// Refuses a file that the model or one of its scenarios reads, by whatever path or link.
void protect_data_files(const std::filesystem::path& path, const Model& model);

/// Refuses what is there already, unless it is a table of results of that name, or a workbook that Takt wrote.
void protect_other_files(const std::filesystem::path& path);

} // namespace takt
