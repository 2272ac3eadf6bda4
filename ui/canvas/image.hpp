#pragma once

#include "ui/canvas/painting.hpp"

namespace takt::ui {

/// Writes the whole diagram as SVG or PNG, by the path's ending.
/// Throws InputError for another ending, and OutputError.
void export_image(const Diagram& diagram, const Annotations& annotations, const QString& path);

} // namespace takt::ui
