#pragma once

#include "engine/model/model.hpp"

namespace takt::test {

/// Puts takes and puts on some links of a model whose entities all have a type, with stocks that are bought, made or
/// never refilled, and gives its blocks costs. Each take and put has constant quantities in halves.
Model with_random_stocks(Model model, std::uint64_t seed);

} // namespace takt::test
