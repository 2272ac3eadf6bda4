#include "ui/answers/oee_chart.hpp"

#include "engine/study/oee.hpp"
#include "engine/study/wording.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

namespace takt::ui {
namespace {

/// A loss has the colour that it has in every other chart.
QColor loss_color(std::string_view statistic) {
    const auto* share = std::ranges::find(time_shares, statistic, &TimeShare::statistic);
    return color(statistic == "quality"                                    ? Role::danger
                 : share == time_shares.end() || statistic == "idle_share" ? Role::line
                                                                           : share->color);
}

} // namespace

TitledChart oee_chart(const Summary& summary, const std::string& station) {
    const Waterfall waterfall = waterfall_of(summary, station);
    const auto percent = [](double share) { return qt(with_decimals(100 * share, 1)) + " %"; };
    const TimeUnit own = summary.outline().model.unit;
    const double whole = waterfall.steps.front().time;
    const TimeUnit unit = convert(whole, own, TimeUnit::hour) >= 5 ? TimeUnit::hour : own;
    const Row oee{station, "", "oee"};
    TitledChart chart{
        qt(station) + ": OEE " +
            (summary[oee].replications > 0 ? qt(estimate_text(oee, summary[oee], own)) : percent(waterfall.oee())),
        QString("availability %1 × performance %2%3")
            .arg(percent(waterfall.availability), percent(waterfall.performance),
                 waterfall.quality ? " × quality " + percent(*waterfall.quality) : "; scrap is not counted"),
        {.x = axis_in(qt(symbol(unit))), .presented = true}};
    PlotContent& content = chart.content;
    content.x.min = 0;
    // The notes of the longest bars need room.
    content.x.max = 1.12 * convert(whole, own, unit);
    double left = 0;
    for (int row = 0; const Waterfall::Step& step : waterfall.steps) {
        const double time = convert(step.time, own, unit);
        if (step.kind == Waterfall::Step::Kind::rest) {
            content.bars.push_back({row, 0, time, color(&step == &waterfall.steps.back() ? Role::good : Role::accent)});
            left = time;
        } else {
            content.bars.push_back({row, left - time, left, loss_color(step.statistic)});
            left -= time;
        }
        content.y.categories << qt(step.name);
        content.row_notes << (step.kind == Waterfall::Step::Kind::loss ? "−" : "") + qt(with_digits(time, 3)) + ' ' +
                                 qt(symbol(unit));
        ++row;
    }
    return chart;
}

} // namespace takt::ui
