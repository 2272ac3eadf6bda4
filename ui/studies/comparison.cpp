#include "ui/studies/comparison.hpp"

#include "engine/study/diagnosis.hpp"
#include "engine/study/wording.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

namespace takt::ui {
namespace {

QColor verdict_color(Verdict verdict) {
    switch (verdict) {
    case Verdict::better: return color(Role::good);
    case Verdict::worse: return color(Role::danger);
    case Verdict::higher:
    case Verdict::lower: return color(Role::accent);
    default: return color(Role::muted);
    }
}

/// Of those that are better than the first, the one that is so by most. Nothing unless there is a choice.
std::optional<std::size_t> best_of(const std::vector<Summary>& summaries, const Row& row) {
    std::multimap<double, std::size_t> gains;
    for (std::size_t n = 0; n < summaries.size(); ++n)
        if (const Estimate difference = summaries[n].difference(row); judge(row, difference) == Verdict::better)
            gains.emplace(-std::abs(difference.mean), n);
    return gains.size() < 2 ? std::nullopt : std::optional(gains.begin()->second);
}

/// What tells a scenario from the others: its name, or in a sweep its values.
QStringList labels_of(const Comparison& comparison, const Scenario& scenario) {
    if (!comparison.is_sweep)
        return {qt(scenario.name)};
    QStringList values;
    for (const Entry& setting : scenario.settings)
        values << qt(setting.value.text);
    return values;
}

QStringList label_headings(const Comparison& comparison) {
    if (!comparison.is_sweep)
        return {"Scenario"};
    QStringList names;
    for (const Entry& setting : comparison.outcomes.front().scenario.settings)
        names << qt(setting.name);
    return names;
}

} // namespace

void work_out_comparison(Crew& crew, const Model& model, const std::vector<Scenario>& scenarios, bool is_sweep,
                         std::int64_t replications, const std::function<void(const Comparison&)>& take) {
    std::vector<Design> designs = designs_for(model, scenarios);
    Comparison comparison{is_sweep};
    for (const Scenario& scenario : scenarios)
        comparison.outcomes.push_back({scenario});
    const auto outcome_of = [&](std::size_t design) -> Comparison::Outcome& {
        return *std::ranges::find_if(comparison.outcomes,
                                     [&](const auto& outcome) { return outcome.fault.empty() && design-- == 0; });
    };
    const auto pass_on = [&](const std::vector<Summary>& summaries) {
        comparison.summaries = summaries;
        take(comparison);
        return true;
    };
    std::vector<Summary> summaries;
    while (summaries.empty()) {
        try {
            summaries = replicate(crew, designs, {.replications = replications, .on_interim = pass_on});
        } catch (const DesignFault& fault) {
            if (designs.size() == 1)
                throw;
            outcome_of(fault.design).fault = fault.what();
            designs.erase(designs.begin() + static_cast<std::ptrdiff_t>(fault.design));
        }
    }
    for (std::size_t n = 0; n < summaries.size() && !crew.cancelled(); ++n)
        if (hints_at_growth(summaries[n]))
            outcome_of(n).growing = find_growing(summaries[n].outline().model, crew);
    if (summaries.front().replications > 0)
        pass_on(summaries);
}

void list_in(ResultTable& table, const Comparison& comparison, const Row& row) {
    const TimeUnit unit = comparison.summaries.front().outline().model.unit;
    const std::optional<std::size_t> best = best_of(comparison.summaries, row);
    std::vector<ResultTable::Line> lines;
    std::size_t next = 0;
    for (const auto& [scenario, fault, growing] : comparison.outcomes) {
        ResultTable::Line& line = lines.emplace_back();
        for (const QString& label : labels_of(comparison, scenario))
            line.emplace_back(label, parse_number<double>(label.toStdString()).value_or(no_figure));
        if (!fault.empty()) {
            line.insert(line.end(), {{}, {}, {"the run stops", no_figure, color(Role::danger)}});
            continue;
        }
        const Summary& summary = comparison.summaries[next];
        const Estimate difference = summary.difference(row);
        const Verdict verdict = judge(row, difference);
        line.emplace_back(qt(estimate_text(row, summary[row], unit)), summary[row].mean);
        line.emplace_back(difference.replications > 0 ? qt(difference_text(row, difference, unit)) : "",
                          difference.mean);
        if (growing.empty())
            line.emplace_back(next == best ? "best mean" : qt(verdict_text(verdict)), no_figure,
                              verdict_color(verdict));
        else
            line.emplace_back(qt(growing.front()) + " grows without bound", no_figure, color(Role::danger));
        ++next;
    }
    table.set(label_headings(comparison) << "Mean" << "Difference" << "Verdict", std::move(lines));
}

/// The points have the colours of their verdicts. With two swept settings, each value of the second has a line instead.
PlotContent chart_of(const Comparison& comparison, const Row& row) {
    const auto [symbol, scale] = unit_of(row, comparison.summaries.front().outline().model.unit);
    const QStringList headings = label_headings(comparison);
    const bool has_lines = headings.size() > 1;
    PlotContent chart{.x = {.title = comparison.is_sweep ? headings.front() : QString()},
                      .y = axis_in(symbol),
                      .placeholder = "No scenario has this figure."};
    if (has_lines)
        chart.y.title = "By " + headings.back();
    const auto place_in = [](QStringList& list, const QString& text) {
        if (!list.contains(text))
            list << text;
        return list.indexOf(text);
    };
    QStringList series_keys;
    auto summary = comparison.summaries.begin();
    for (const auto& [scenario, fault, growing] : comparison.outcomes) {
        const QStringList labels = labels_of(comparison, scenario);
        const qsizetype x = place_in(chart.x.categories, labels.front());
        if (!fault.empty())
            continue;
        const Estimate estimate = (*summary)[row];
        const Verdict verdict = judge(row, summary++->difference(row));
        if (!std::isfinite(estimate.mean))
            continue;
        const qsizetype number = place_in(series_keys, has_lines ? labels.back() : qt(verdict_text(verdict)));
        if (number == std::ssize(chart.series))
            chart.series.push_back(
                has_lines ? PlotSeries{.name = labels.back()}
                          : PlotSeries{.style = PlotSeries::Style::points, .color = verdict_color(verdict)});
        chart.series[number].points.emplace_back(static_cast<double>(x), scale * estimate.mean);
        chart.series[number].errors << (std::isnan(estimate.half_width) ? 0 : scale * estimate.half_width);
    }
    return chart;
}

} // namespace takt::ui
