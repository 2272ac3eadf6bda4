#include "engine/library/models.hpp"

namespace takt {

void add_chain(Model& model, const std::vector<Block>& blocks) {
    model.blocks.insert(model.blocks.end(), blocks.begin(), blocks.end());
    for (std::size_t n = 1; n < blocks.size(); ++n)
        model.links.push_back({blocks[n - 1].name, blocks[n].name});
}

double Results::operator()(const std::string& block, const std::string& statistic, const std::string& type) const {
    return estimate(block, statistic, type).mean;
}

Estimate Results::estimate(const std::string& block, const std::string& statistic, const std::string& type) const {
    return summary.estimates[find_row(summary.rows(), {block, type, statistic})];
}

Results run_model(const Model& model) {
    return {replicate(compile_or_throw(model))};
}

} // namespace takt
