#include "ui/studies/periods_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>

namespace takt::ui {

PeriodsPage::PeriodsPage(MainWindow& window)
    : StudyPage(window, "periods.csv"), figure_(new FigureChooser), plot_(new Plot),
      table_(new ResultTable("Figures by period")) {
    table_->setObjectName("periods");

    figure_->setMinimumContentsLength(32);
    plot_->setAccessibleName("Chart by period");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row_of({figure_, plain_label("in each period of", "muted"),
                              run_field("period_length", "Length of a period", &RunSettings::report_every), nullptr}));
    layout->addLayout(row_of({plot_, table_}, 0), 1);
    layout->addWidget(remark());
    fade_with_results(plot_);
    fade_with_results(table_);

    connect(figure_, &QComboBox::currentIndexChanged, this, &PeriodsPage::draw);
    draw();
}

Sheet PeriodsPage::sheet() const {
    return periods_sheet(outline(*plan_).rows, periods_);
}

void PeriodsPage::follow_model() {
    if (model().run.report_every.empty()) {
        forget();
        say({});
        return;
    }
    start([this](const SharedPlan& plan) -> Job::Work {
        return [this, plan, count = replications_to_compare(model())](Crew& crew, const Job::Deliver& deliver) {
            const std::vector<Period> periods = report_by_period(crew, plan, count);
            if (periods.empty())
                return;
            deliver([this, plan, periods, count] {
                plan_ = plan;
                periods_ = periods;
                figure_->offer(outline(*plan), periods.back().estimates);
                draw();
                const std::int64_t done =
                    std::ranges::max(periods.front().estimates, {}, &Estimate::replications).replications;
                show_results((done < count ? "Partial: " : "") + qt(counted(done, "replication")) +
                             ", with 95 % intervals. A wait counts in the period in which it ends.");
            });
        };
    });
}

void PeriodsPage::forget() {
    periods_.clear();
    figure_->forget();
    plot_->zoom_to({});
    draw();
}

void PeriodsPage::draw() {
    const std::optional<Row> row = figure_->chosen();
    table_->setVisible(!periods_.empty());
    if (periods_.empty() || !row) {
        plot_->set({.placeholder = "Type the length of a period to see how a figure changes over the run."});
        return;
    }
    const Notation unit = outline(*plan_).model;
    const WallClock clock = clock_of(outline(*plan_));
    const std::size_t place = find_row(outline(*plan_).rows, *row);
    const auto [symbol, scale] = unit_of(*row, unit);
    PlotSeries line{.color = color(Role::accent)};
    PlotSeries points{.style = PlotSeries::Style::points, .color = color(Role::accent)};
    std::vector<ResultTable::Line> lines;
    for (const auto& [from, to, estimates] : periods_) {
        lines.push_back({{clock_text(from, clock), to_units(from)},
                         {qt(estimate_text(*row, estimates[place], unit)), estimates[place].mean}});
        if (!std::isfinite(estimates[place].mean))
            continue;
        line.points.emplace_back((to_units(from) + to_units(to)) / 2, scale * estimates[place].mean);
        points.errors << (std::isnan(estimates[place].half_width) ? 0 : scale * estimates[place].half_width);
    }
    points.points = line.points;
    table_->set({"From", "Mean"}, std::move(lines));
    PlotAxis axis = axis_in(symbol);
    axis.title = figure_name(*row);
    plot_->set({.x = clock_axis(periods_.front().from, periods_.back().to, clock),
                .y = axis,
                .series = {line, points},
                .placeholder = "No period has this figure."});
}

} // namespace takt::ui
