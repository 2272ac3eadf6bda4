#pragma once

#include "engine/model/model.hpp"

namespace takt::fuzz {

/// Makes one edit that often leaves the model valid. Changed bytes seldom do, and so would seldom reach the engine.
void mutate(Model& model, unsigned seed);

} // namespace takt::fuzz
