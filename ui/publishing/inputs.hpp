#pragma once

#include "ui/publishing/paper.hpp"

namespace takt::ui {

/// Every input of a valid model in plain words, as tables under lesser headings.
std::vector<paper::Part> inputs_in_words(const Model& model);

} // namespace takt::ui
