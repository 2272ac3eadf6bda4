#pragma once

#include "engine/io/model_file.hpp"
#include "engine/study/replications.hpp"

// Block models from a program: `load_model` reads one, and a Model is a plain value that a program can fill in.
namespace takt {

/// Adds the blocks, each linked to the next.
void add_chain(Model& model, const std::vector<Block>& blocks);

/// The report of a model. Its own figures and its measures have no block. A figure that it lacks throws InputError.
struct Results {
    /// The mean over the replications; NaN if the figure is empty.
    double operator()(const std::string& block, const std::string& statistic, const std::string& type = {}) const;
    /// With its 95 % interval.
    Estimate estimate(const std::string& block, const std::string& statistic, const std::string& type = {}) const;

    Summary summary;
};

/// Checks the model and runs its replications on all cores. Throws InputError or RunFault.
Results run_model(const Model& model);

} // namespace takt
