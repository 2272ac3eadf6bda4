#pragma once

#include "ui/answers/answers.hpp"

namespace takt::ui {

/// What each block's card says of the answers.
Annotations annotations_for(const Answers& answers);

} // namespace takt::ui
