#pragma once

#include "engine/model/model.hpp"

namespace takt {

struct Imported {
    /// Laid out, and ready to run.
    Model model;
    std::vector<std::string> warnings;
};

/// Turns an OR-Library job shop or an event log into a model that will be saved in `folder`. `columns` are as a
/// generator's, and override what is guessed. Everything here throws InputError.
Imported import_model(const std::filesystem::path& file, const std::filesystem::path& folder,
                      const Table& columns = {});

/// Whether the file has the line `jobs machines` of the OR-Library's format.
bool is_job_shop(const std::filesystem::path& file);
Imported import_job_shop(const std::filesystem::path& file);

/// A model that is named after an event log, with one generator that has yet to be given the file.
Model model_for_log(const std::filesystem::path& file);

/// Makes a generator replay the file, and adds a machine group for each place on its routes that the model lacks.
/// Returns the file's warnings.
std::vector<std::string> replay_file(Model& model, const std::string& generator, const std::filesystem::path& file,
                                     const Table& columns);

} // namespace takt
