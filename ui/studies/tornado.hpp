#pragma once

#include "engine/study/sensitivity.hpp"
#include "ui/charts/plot_content.hpp"
#include "ui/studies/result_table.hpp"

// What matters for one figure.
namespace takt::ui {

/// The `most` strongest of the settings that change the figure at all.
TitledChart tornado_chart(const Sensitivity& sensitivity, const Row& row, std::size_t most);
Listing listing_of(const Sensitivity& sensitivity, const Row& row);
/// Which setting matters most, in a sentence.
QString sensitivity_text(const Sensitivity& sensitivity, const Row& row);

} // namespace takt::ui
