#pragma once

#include "engine/study/replications.hpp"
#include "ui/charts/plot_content.hpp"

namespace takt::ui {

/// The blocks, stocks and resources that have costs, the dearest first.
std::vector<std::string> payers_in(const Summary& summary);

/// A bar for each of the `most` dearest, by cause. It has none if the model has no costs.
TitledChart cost_chart(const Summary& summary, std::size_t most);

} // namespace takt::ui
