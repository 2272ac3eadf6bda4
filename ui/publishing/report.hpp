#pragma once

#include "ui/publishing/findings.hpp"

namespace takt::ui {

/// Throws InputError unless the name ends in .pdf or .html, and OutputError for a file that the model reads.
void check_report_path(const QString& path, const Model& model);

/// Writes PDF or HTML, by the name's ending, and always in the light theme. `source` is the name of the model's file,
/// if it has one. Throws as `check_report_path` does, and OutputError.
void write_report(const Findings& findings, const QString& source, const QString& path);

} // namespace takt::ui
