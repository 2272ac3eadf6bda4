#pragma once

#include "ui/window/main_window.hpp"

// The ways in which a file of arrivals gets into a model. Each shows its preview first, and returns at once.
namespace takt::ui {

class ArrivalsDialog;

/// Adds a generator at this place of the diagram.
void add_generator_from(MainWindow& window, const std::filesystem::path& file, Position at);

/// Makes an existing generator read the file.
ArrivalsDialog& feed_generator_from(MainWindow& window, const std::filesystem::path& file,
                                    const std::string& generator);

/// Opens a new model of a shop, an event log, a table of time or a GPSS program.
void import_into(MainWindow& window, const std::filesystem::path& file);

/// The inspector's part for a generator's `file` and `columns`.
QWidget* make_data_file_editor(MainWindow& window, const std::string& generator);

} // namespace takt::ui
