#pragma once

#include "ui/window/main_window.hpp"

// The ways in which a file's tables get into a model. Each returns at once.
namespace takt::ui {

/// Previews the shop that a workbook of routings makes, and then opens it.
void offer_shop(MainWindow& window, const std::filesystem::path& file);

/// Adds and shows a table that follows the file: of a workbook, the first sheet that the model does not read yet.
void link_table(MainWindow& window, const std::filesystem::path& file);

} // namespace takt::ui
