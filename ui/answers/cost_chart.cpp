#include "ui/answers/cost_chart.hpp"

#include "engine/model/costs.hpp"
#include "engine/study/wording.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <ranges>

namespace takt::ui {

namespace {

/// Overtime is orange and shortage red, and holding has the colour of stocks.
QColor color_of_cause(std::size_t cause) {
    constexpr std::array<int, causes.size()> series{0, 1, 3, 2, 4, 9, 7};
    return series_color(series[cause]);
}

} // namespace

std::vector<std::string> payers_in(const Summary& summary) {
    std::multimap<double, std::string> by_cost;
    for (std::size_t n = 0; n < summary.rows().size(); ++n)
        if (const Row& row = summary.rows()[n];
            row.statistic == "cost" && !row.block.empty() && summary.estimates[n].replications > 0)
            by_cost.emplace(-summary.estimates[n].mean, row.block);
    return std::ranges::to<std::vector>(by_cost | std::views::values);
}

TitledChart cost_chart(const Summary& summary, std::size_t most) {
    const Model& model = summary.outline().model;
    const std::map<Row, Estimate> figures = summary.by_row();
    std::vector<std::string> payers = payers_in(summary);
    TitledChart chart{"Where the money goes",
                      payers.size() > most ? QString("the dearest %1 of %2").arg(most).arg(payers.size()) : "in a run",
                      {.x = axis_in(qt(model.currency)), .presented = true}};
    payers.resize(std::min(most, payers.size()));
    PlotContent& content = chart.content;
    std::array<bool, causes.size()> is_used{};
    QStringList descriptions;
    double least = 0;
    double greatest = 0;
    for (int row = 0; const std::string& payer : payers) {
        // Earnings, which are negative costs, go to the left.
        double spent = 0;
        double earned = 0;
        for (std::size_t n = 0; n < causes.size(); ++n) {
            const auto found = figures.find({payer, "", std::string(causes[n].statistic)});
            if (found == figures.end() || found->second.mean == 0)
                continue;
            double& end = found->second.mean > 0 ? spent : earned;
            const double from = std::exchange(end, end + found->second.mean);
            content.bars.push_back({row, std::min(from, end), std::max(from, end), color_of_cause(n)});
            descriptions << qt(payer) + '\n' + qt(causes[n].label) + ": " +
                                qt(estimate_text(found->first, found->second, model));
            is_used[n] = true;
        }
        least = std::min(least, earned);
        greatest = std::max(greatest, spent);
        const Row whole{payer, "", "cost"};
        content.y.categories << qt(payer);
        content.row_notes << qt(estimate_text(whole, figures.at(whole), model));
        ++row;
    }
    // The note of the longest bar needs room.
    content.x.min = least;
    content.x.max = greatest > least ? greatest + 0.2 * (greatest - least) : 1;
    for (std::size_t n = 0; n < causes.size(); ++n)
        if (is_used[n])
            content.keys.push_back({qt(causes[n].label), color_of_cause(n)});
    content.describe_bar = [descriptions](std::size_t bar) { return descriptions[static_cast<qsizetype>(bar)]; };
    return chart;
}

} // namespace takt::ui
