#include "ui/studies/comparison.hpp"

#include "engine/study/diagnosis.hpp"
#include "engine/study/remarks.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/scale.hpp"
#include "ui/report/figures.hpp"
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

/// Of those that are better than the first, those that are so by most come first.
std::vector<std::size_t> better_ones(const std::vector<Summary>& summaries, const Row& row) {
    std::vector<std::size_t> better;
    for (std::size_t n = 0; n < summaries.size(); ++n)
        if (summaries[n].change(row).verdict == Verdict::better)
            better.push_back(n);
    std::ranges::stable_sort(better, {},
                             [&](std::size_t n) { return -std::abs(summaries[n].change(row).difference.mean); });
    return better;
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

std::optional<double> first_number(const Scenario& scenario) {
    return parse_number<double>(scenario.settings.entries.front().value.text);
}

TitledChart differences_chart(const Comparison& comparison, const Row& row) {
    const Notation unit = comparison.summaries.front().outline().model;
    const auto [symbol, scale] = unit_of(row, unit);
    PlotContent chart{.x = axis_in(symbol),
                      .marker = 0,
                      .placeholder = "There is no other design to compare with.",
                      .presented = true};
    chart.x.format = [plain = chart.x.format](double value) { return (value > 0 ? "+" : "") + plain(value); };
    QStringList descriptions;
    for (std::size_t n = 1; n < comparison.summaries.size(); ++n) {
        const QString name = qt(comparison.summaries[n].design.name);
        const Change change = comparison.summaries[n].change(row);
        const Estimate& difference = change.difference;
        if (std::isfinite(difference.mean)) {
            chart.bars.push_back({static_cast<int>(n - 1),
                                  0,
                                  scale * difference.mean,
                                  verdict_color(change.verdict),
                                  Qt::SolidPattern,
                                  {},
                                  difference.half_width > 0 ? scale * difference.half_width : 0});
            descriptions << name + '\n' + qt(difference_text(row, difference, unit)) + ", " + qt(change_text(change));
        }
        chart.y.categories << name;
        chart.row_notes << (change.is_clear() ? "" : qt(change_text(change)));
    }
    chart.describe_bar = [descriptions](std::size_t bar) { return descriptions[static_cast<qsizetype>(bar)]; };
    return {figure_name(row), "difference from " + qt(comparison.summaries.front().design.name), chart};
}

/// With two swept settings, each value of the second has a line.
TitledChart sweep_chart(const Comparison& comparison, const Row& row, bool is_numeric) {
    const auto [symbol, scale] = unit_of(row, comparison.summaries.front().outline().model);
    const QStringList headings = label_headings(comparison);
    PlotContent chart{.x = {.title = headings.front()},
                      .y = axis_in(symbol),
                      .placeholder = "No design has this figure.",
                      .presented = true};
    const auto place_in = [](QStringList& list, const QString& text) {
        if (!list.contains(text))
            list << text;
        return list.indexOf(text);
    };
    QStringList names;
    std::vector<std::map<double, Estimate>> lines;
    bool is_whole = true;
    auto summary = comparison.summaries.begin();
    for (const auto& [scenario, fault, growing] : comparison.outcomes) {
        const QStringList labels = labels_of(comparison, scenario);
        const double x = is_numeric ? first_number(scenario).value_or(0) : place_in(chart.x.categories, labels.front());
        is_whole &= x == std::floor(x);
        const qsizetype line = place_in(names, labels.size() > 1 ? headings.back() + " = " + labels.back() : "");
        lines.resize(names.size());
        if (const Estimate estimate = fault.empty() ? (*summary++)[row] : Estimate(); std::isfinite(estimate.mean))
            lines[line][x] = estimate;
    }
    for (int n = 0; n < names.size(); ++n) {
        PlotSeries line{.name = names[n], .color = series_color(n)};
        for (const auto& [x, estimate] : lines[n]) {
            line.points.emplace_back(x, scale * estimate.mean);
            line.errors << (estimate.half_width > 0 ? scale * estimate.half_width : 0);
        }
        chart.series.push_back(line);
        chart.series.push_back({.style = PlotSeries::Style::points, .points = line.points, .color = line.color});
    }
    if (is_whole)
        chart.x.step = [](double least) { return round_step(std::max(least, 1.0)); };
    return {figure_name(row), "means, with 95 % intervals", chart};
}

} // namespace

void work_out_comparison(Crew& crew, const Model& model, const std::vector<Scenario>& scenarios, bool is_sweep,
                         std::int64_t replications, const std::function<void(const Comparison&)>& take) {
    std::vector<Design> designs = designs_for(model, scenarios);
    // A sweep over saved scenarios has their settings too, and so goes by the names.
    const auto is_alike = [&](const Scenario& each) {
        return std::ranges::equal(each.settings, scenarios.front().settings, {}, &Entry::name, &Entry::name);
    };
    Comparison comparison{is_sweep && std::ranges::all_of(scenarios, is_alike)};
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

Listing listing_of(const Comparison& comparison, const Row& row) {
    const Notation unit = comparison.summaries.front().outline().model;
    const std::vector<std::size_t> better = better_ones(comparison.summaries, row);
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
        const Change change = summary.change(row);
        const Estimate& difference = change.difference;
        const QString basis = qt(basis_remark(summary[row], summary.replications));
        line.emplace_back(qt(estimate_text(row, summary[row], unit)) + (basis.isEmpty() ? "" : ", " + basis),
                          summary[row].mean);
        line.emplace_back(difference.replications > 0 ? qt(difference_text(row, difference, unit)) : "",
                          difference.mean);
        if (growing.empty())
            line.emplace_back(better.size() > 1 && next == better.front() ? "best mean" : qt(change_text(change)),
                              no_figure, verdict_color(change.verdict));
        else
            line.emplace_back(qt(growing.front()) + " grows without bound", no_figure, color(Role::danger));
        ++next;
    }
    return {label_headings(comparison) << "Mean" << "Difference" << "Verdict", std::move(lines)};
}

TitledChart chart_of(const Comparison& comparison, const Row& row) {
    const auto has_number = [](const Comparison::Outcome& outcome) {
        return first_number(outcome.scenario).has_value();
    };
    const bool is_numeric = comparison.is_sweep && std::ranges::all_of(comparison.outcomes, has_number);
    return is_numeric || label_headings(comparison).size() > 1 ? sweep_chart(comparison, row, is_numeric)
                                                               : differences_chart(comparison, row);
}

QString comparison_text(const Comparison& comparison, const Row& row) {
    const std::vector<Summary>& all = comparison.summaries;
    const std::vector<std::size_t> better = better_ones(all, row);
    const auto gain = [&](const Summary& summary) {
        const Change change = summary.change(row);
        return change.is_clear() ? std::abs(change.difference.mean) : 0;
    };
    const Summary& furthest = better.empty() ? *std::ranges::max_element(all, {}, gain) : all[better.front()];
    const QString first = qt(all.front().design.name);
    if (gain(furthest) == 0)
        return QString("%1: no design differs clearly from “%2”.").arg(figure_name(row), first);
    const Change change = furthest.change(row);
    return QString("%1: “%2” %3, at %4 than “%5”.")
        .arg(figure_name(row), qt(furthest.design.name),
             better.size() > 1                  ? "does best"
             : better.size() == 1               ? "is better"
             : change.verdict == Verdict::worse ? "is worst, and none is better"
                                                : "differs most",
             gap_text(row, change.difference, all.front().outline().model), first);
}

} // namespace takt::ui
