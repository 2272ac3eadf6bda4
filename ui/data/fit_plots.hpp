#pragma once

#include "engine/fit/fit.hpp"
#include "ui/charts/plot_content.hpp"

namespace takt::ui {

/// The values as bars, under the curves of the best fits and of `chosen`, which stands out and may be null.
PlotContent histogram_with_curves(const Observations& observed, const Fits& fits, const Fit* chosen);

/// The quantiles of the values against those of a curve. They lie on the diagonal as far as it fits.
PlotContent quantile_plot(const Observations& observed, const Fit* chosen);

} // namespace takt::ui
