#pragma once

#include "ui/charts/plot.hpp"
#include "ui/watching/run_page.hpp"

namespace takt::ui {

/// A tab that is one live chart.
class ChartPage : public RunPage {
public:
    using Draw = std::function<PlotContent(const Details&)>;

    /// `invitation` stands in the chart's place while there is no run.
    ChartPage(WatchedRun& run, Interest::Topic topic, const QString& name, QString invitation, Draw draw);

    Plot& plot() { return *plot_; }
    /// What the plot was drawn from, which lasts as long as its content.
    const Details& shown() const { return shown_; }

private:
    void refresh(const Details* details) override;

    Plot* plot_;
    QString invitation_;
    Draw draw_;
    Details shown_;
};

} // namespace takt::ui
