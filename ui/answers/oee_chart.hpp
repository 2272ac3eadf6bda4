#pragma once

#include "engine/study/replications.hpp"
#include "ui/charts/plot_content.hpp"

namespace takt::ui {

/// The waterfall from calendar time to good work, for one of `stations_of`.
TitledChart oee_chart(const Summary& summary, const std::string& station);

} // namespace takt::ui
