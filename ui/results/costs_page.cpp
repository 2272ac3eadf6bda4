#include "ui/results/costs_page.hpp"

#include "engine/model/costs.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/cost_chart.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/studies/result_table.hpp"
#include "ui/style/text.hpp"

#include <QHeaderView>
#include <QLabel>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

bool is_cost(const Row& row) {
    return row.statistic == "cost" || std::ranges::contains(causes, row.statistic, &CauseWords::statistic);
}

/// The part of a cost that falls on each finished entity, so that the parts add up to `cost_per_entity`.
double per_entity(const Summary& summary, double cost) {
    return cost == 0 ? 0 : cost / summary[{.statistic = "cost"}].mean * summary[{.statistic = "cost_per_entity"}].mean;
}

} // namespace

CostsPage::CostsPage(MainWindow& window, LiveAnswers& live)
    : AnswersPage(window, live, "costs.csv"), plot_(new TitledPlot), table_(new ResultTable("Costs by cause")) {
    plot_->plot().setObjectName("costs");
    table_->setObjectName("causes");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(12);
    layout->addWidget(table_);
    layout->addWidget(plot_, 1);
    layout->addWidget(remark());
    fade_with_results(table_);
    fade_with_results(&plot_->plot());
}

Sheet CostsPage::sheet() const {
    const Summary& summary = answers_->summary;
    Sheet sheet{{"block", "statistic", "mean", "half_width", "per_entity"}};
    for (std::size_t n = 0; n < summary.rows().size() - summary.outline().model.measures.size(); ++n)
        if (const auto& [row, estimate] = std::tie(summary.rows()[n], summary.estimates[n]); is_cost(row))
            sheet.rows.push_back(
                {row.block, row.statistic, estimate.mean, estimate.half_width, per_entity(summary, estimate.mean)});
    return sheet;
}

QString CostsPage::draw() {
    constexpr std::size_t most_bars = 40;
    const bool has_costs = answers_ && !payers_in(answers_->summary).empty();
    table_->setVisible(has_costs);
    if (!has_costs) {
        plot_->set({.content = {.placeholder = answers_ ? "Nothing has a cost yet. Select a block or a stock and open "
                                                          "Cost and notes, or give a resource its wage."
                                                        : ""}});
        return {};
    }
    const Summary& summary = answers_->summary;
    const Model& shown = summary.outline().model;
    const Row whole{.statistic = "cost"};
    const Row each{.statistic = "cost_per_entity"};
    std::vector<ResultTable::Line> lines{{QString("All"),
                                          {qt(estimate_text(whole, summary[whole], shown)), summary[whole].mean},
                                          {qt(estimate_text(each, summary[each], shown)), summary[each].mean},
                                          {"100 %", 1}}};
    for (const CauseWords& cause : causes) {
        const Row row{.statistic = std::string(cause.statistic)};
        const Estimate estimate = summary[row];
        if (estimate.replications == 0)
            continue;
        const double part = per_entity(summary, estimate.mean);
        const double share = estimate.mean / summary[whole].mean;
        lines.push_back({qt(cause.label),
                         {qt(estimate_text(row, estimate, shown)), estimate.mean},
                         {qt(estimate_text(each, {part}, shown)), part},
                         {std::isfinite(share) ? qt(with_decimals(100 * share, 1)) + " %" : "–", share}});
    }
    const int count = static_cast<int>(lines.size());
    table_->set({"Cause", "In a run", "For each finished entity", "Share"}, std::move(lines));
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() + count * table_->rowHeight(0) +
                           2 * table_->frameWidth() + 2);
    plot_->set(cost_chart(summary, most_bars));
    return "Costs count from the end of the warm-up. To compare or search by them, choose Cost or Cost per entity as "
           "the figure.";
}

} // namespace takt::ui
