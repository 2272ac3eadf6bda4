#include "ui/data/fit_plots.hpp"

#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <algorithm>
#include <cmath>

namespace takt::ui {
namespace {

double value_at_share(const std::vector<double>& values, double share) {
    return values[std::min(values.size() - 1, static_cast<std::size_t>(share * static_cast<double>(values.size())))];
}

QString with_unit(const QString& title, const Observations& observed) {
    return observed.unit ? QString("%1 (%2)").arg(title, qt(symbol(*observed.unit))) : title;
}

} // namespace

PlotContent histogram_with_curves(const Observations& observed, const Fits& fits, const Fit* chosen) {
    const std::vector<double>& values = observed.values;
    const auto size = static_cast<double>(values.size());
    // A few far values would squeeze all the others into one bar.
    const double far = value_at_share(values, 0.99);
    const bool long_tail = far > values.front() && values.back() - far > (far - values.front()) / 2;
    const double range = (long_tail ? far : values.back()) - values.front();
    double width = range / std::clamp(std::round(std::sqrt(size)), 5.0, 40.0);
    double left = values.front();
    if (std::ranges::all_of(values, [](double value) { return value == std::round(value); })) {
        width = std::ceil(width); // Or some bars would hold one whole number more than others.
        left -= 0.5;
    }

    PlotSeries bars{.style = PlotSeries::Style::histogram, .color = color(Role::line)};
    double tallest = 0;
    auto counted = values.begin();
    const int count = static_cast<int>(std::ceil((values.front() + range - left) / width - 1e-9));
    for (int bar = 0; bar < count; ++bar) {
        const auto end = std::upper_bound(counted, values.end(), left + (bar + 1 + 1e-9) * width);
        const auto height = static_cast<double>(end - std::exchange(counted, end));
        bars.points.append({left + bar * width, height});
        tallest = std::max(tallest, height);
    }
    const double right = left + count * width;
    bars.points.append({right, 0});

    PlotContent content{.x = {.title = with_unit(long_tail ? "Value, without the top 1 %" : "Value", observed),
                              .min = left,
                              .max = right},
                        .y = {.title = "Count", .min = 0, .max = 1.15 * tallest},
                        .series = {bars}};
    for (int rank = 0; rank < std::ssize(fits.ranked); ++rank) {
        const Fit& fit = fits.ranked[rank];
        if (rank >= 3 && &fit != chosen)
            continue;
        PlotSeries curve{.name = qt(fit.curve.family), .color = series_color(rank), .dashed = &fit != chosen};
        for (int step = 0; step < 240; ++step) {
            const double x = left + (right - left) * (step + 0.5) / 240;
            curve.points.append({x, std::min(fit.curve.density(x) * size * width, 1.15 * tallest)});
        }
        content.series.push_back(curve);
    }
    return content;
}

PlotContent quantile_plot(const Observations& observed, const Fit* chosen) {
    const std::vector<double>& values = observed.values;
    const std::size_t count = std::min<std::size_t>(values.size(), 100);
    PlotSeries points{.style = PlotSeries::Style::points, .color = color(Role::accent)};
    for (std::size_t n = 0; n < count; ++n) {
        const double share = (static_cast<double>(n) + 0.5) / static_cast<double>(count);
        const double value = value_at_share(values, share);
        points.points.append({chosen ? chosen->curve.quantile(share) : value, value});
    }
    const double low = std::min(points.points.front().x(), points.points.front().y());
    const double high = std::max(points.points.back().x(), points.points.back().y());
    return {.x = {.title = with_unit("Quantile of the distribution", observed)},
            .y = {.title = with_unit("Quantile of the data", observed)},
            .series = {{.points = {{low, low}, {high, high}}, .color = color(Role::line), .dashed = true}, points}};
}

} // namespace takt::ui
