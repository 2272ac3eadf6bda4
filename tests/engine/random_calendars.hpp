#pragma once

#include "engine/model/model.hpp"

namespace takt::test {

/// Gives some of a model's stations and resources a shift by the week, and some stations a stop at a set time. The
/// spans lie in the first hours, so that a short run meets them.
Model with_calendar(Model model, std::uint64_t seed);

} // namespace takt::test
