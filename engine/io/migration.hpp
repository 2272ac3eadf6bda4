#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// Rewrites a model that was read from a file of format 1, so that it keeps its meaning.
void migrate_from_format_1(Model& model);

} // namespace takt
