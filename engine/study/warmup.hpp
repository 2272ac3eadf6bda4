#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// How a model fills up from empty, and where that start should be cut off.
struct Warmup {
    /// In the model's unit, as is `step`.
    double time = 0;
    /// False if the best cut lies so late that the run seems too short, or the model never settles.
    bool settled = true;
    /// The entities in the model and those waiting, in consecutive stretches of `step`, across replications.
    double step = 0;
    std::vector<double> in_system;
    std::vector<double> waiting;
    std::int64_t replications = 0;
};

/// White's MSER-5: how many values to drop from the front so that the rest, in batches of 5, has the least standard
/// error. At most half are dropped.
std::size_t mser5(std::span<const double> series);

/// Applies MSER-5 to both series and takes the later cut. Nothing if the crew is cancelled.
std::optional<Warmup> find_warmup(Crew& crew, Model model);

} // namespace takt
