#include "ui/results/charts_page.hpp"

#include "engine/study/wording.hpp"
#include "ui/answers/result_charts.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {

ChartsPage::ChartsPage(MainWindow& window, LiveAnswers& live, Subject subject)
    : AnswersPage(window, live, subject == Subject::levels ? "over-time.csv" : "distribution.csv"), subject_(subject),
      chooser_(new FigureChooser), plot_(new TitledPlot) {
    chooser_->setMinimumContentsLength(32);
    lay_out_chart(chooser_, plot_);
}

Sheet ChartsPage::sheet() const {
    const Summary& summary = answers_->summary;
    const std::optional<Row> row = chooser_->chosen();
    if (subject_ == Subject::levels) {
        Sheet sheet{{"time", "mean", "low", "high"}};
        const Band band = row ? summary.levels.at(*row) : Band();
        for (std::size_t n = 0; n < band.mean.size(); ++n)
            sheet.rows.push_back({static_cast<double>(n) * band.step, band.mean[n], band.low[n], band.high[n]});
        return sheet;
    }
    Sheet sheet{{"percentile", "value"}};
    for (int percent = 1; row && percent <= 100; ++percent)
        sheet.rows.push_back(
            {static_cast<double>(percent), summary.distributions.at(*row).percentile(percent / 100.0)});
    return sheet;
}

QString ChartsPage::draw() {
    const bool of_levels = subject_ == Subject::levels;
    std::vector<Row> rows;
    if (answers_) {
        const Summary& summary = answers_->summary;
        const std::optional<Row> first = of_levels ? leading_level(summary) : leading_distribution(summary);
        std::ranges::copy_if(summary.rows(), std::back_inserter(rows), [&](const Row& row) {
            return of_levels ? summary.levels.contains(row) : summary.distributions.contains(row);
        });
        std::ranges::stable_partition(rows, [&](const Row& row) { return row == first; });
    }
    if (rows.empty()) {
        chooser_->forget();
        plot_->set({.content = {.placeholder = answers_ ? "This model has nothing to draw here." : ""}});
        return {};
    }
    const Summary& summary = answers_->summary;
    const Model& shown = summary.outline().model;
    chooser_->offer(rows,
                    [&](const Row& row) { return of_levels ? level_title(shown, row) : distribution_title(row); });
    const Row row = chooser_->chosen().value_or(rows.front());
    plot_->set(of_levels ? level_chart(summary, row) : distribution_chart(summary, row));

    QStringList figures;
    for (std::size_t n = 0; n < summary.rows().size(); ++n) {
        const Row& other = summary.rows()[n];
        const bool belongs = other.block == row.block && other.type == row.type &&
                             (other == row || other.statistic.ends_with("p50") || other.statistic.ends_with("p95") ||
                              other.statistic == "within_target");
        if (belongs && charted_row(summary, other) == row)
            figures << qt(statistic_label(other)) + ": " + qt(estimate_text(other, summary.estimates[n], shown));
    }
    figures << answers_->remark(find_row(summary.rows(), row));
    figures.removeAll("");
    return figures.join("  ·  ");
}

} // namespace takt::ui
