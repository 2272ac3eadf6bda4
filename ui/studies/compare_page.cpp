#include "ui/studies/compare_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/diagnosis.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>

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

/// The scenarios' names, or just the values where all are "name=value" with the same name.
PlotAxis scenario_axis(const std::vector<Summary>& summaries) {
    PlotAxis axis;
    for (const Summary& summary : summaries)
        axis.categories << qt(summary.design.name);
    const QString start = axis.categories.front().section('=', 0, 0) + '=';
    if (std::ranges::all_of(axis.categories,
                            [&](const QString& name) { return name.startsWith(start) && name.count('=') == 1; })) {
        axis.title = start.chopped(1);
        for (QString& name : axis.categories)
            name.remove(0, start.size());
    }
    return axis;
}

} // namespace

ComparePage::ComparePage(MainWindow& window)
    : StudyPage(window, "comparison.csv"), scenarios_(new ScenarioEditor(document())),
      sweeps_(new SweepEditor(document())), tabs_(new QTabWidget),
      replications_(text_field("compare_replications", "Replications", "")), figure_(new FigureChooser),
      plot_(new Plot), table_(new ResultTable("Comparison")) {
    replications_->setFixedWidth(72);
    table_->setObjectName("comparison");
    plot_->setAccessibleName("Chart of the comparison");

    auto* listing = new QVBoxLayout;
    listing->addWidget(figure_);
    listing->addWidget(table_, 1);
    auto* results = new QWidget;
    auto* showing = new QHBoxLayout(results);
    showing->addLayout(listing);
    showing->addWidget(plot_, 1);
    tabs_->setObjectName("compare_mode");
    tabs_->addTab(scenarios_, "Scenarios");
    tabs_->addTab(sweeps_, "Sweep");
    tabs_->addTab(results, "Results");
    for (QWidget* page : QWidgetList{scenarios_, sweeps_, results})
        page->layout()->setContentsMargins(0, 8, 0, 0);
    auto* starter = new QWidget;
    starter->setLayout(row_of({plain_label("Replications", "muted"), replications_,
                               button("compare", "Compare", [this] { compare(); }, "primary")}));
    starter->layout()->setContentsMargins({});
    for (QWidget* part : starter->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        part->setFixedHeight(28);
    tabs_->setCornerWidget(starter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(tabs_, 1);
    layout->addWidget(remark());
    fade_with_results(plot_);
    fade_with_results(table_);

    connect(scenarios_, &ScenarioEditor::refused, this, [this](const QString& reason) { say(reason, "error"); });
    connect(tabs_, &QTabWidget::currentChanged, this, [this, results] {
        if (tabs_->currentWidget() != results)
            sweeping_ = tabs_->currentWidget() == sweeps_;
    });
    connect(sweeps_, &SweepEditor::accepted, this, &ComparePage::compare);
    connect(replications_, &QLineEdit::returnPressed, this, &ComparePage::compare);
    connect(figure_, &QComboBox::currentIndexChanged, this, &ComparePage::draw);
    connect(&Theme::instance(), &Theme::changed, this, &ComparePage::draw);
    forget();
}

Sheet ComparePage::sheet() const {
    return comparison_sheet(summaries_);
}

void ComparePage::opened() {
    if (!is_fresh() && !job().is_running() && !model().scenarios.empty() && !sweeping_)
        compare();
}

void ComparePage::follow_model() {
    scenarios_->follow_model();
    sweeps_->follow_model();
    replications_->setPlaceholderText(QString::number(replications_to_compare(model())));
}

void ComparePage::forget() {
    scenarios_->forget();
    sweeps_->forget();
    tabs_->setCurrentWidget(model().scenarios.empty() ? static_cast<QWidget*>(sweeps_) : scenarios_);
    replications_->clear();
    figure_->forget();
    summaries_.clear();
    draw();
}

void ComparePage::compare() {
    start([this](const SharedPlan& plan) -> Job::Work {
        const std::vector<Scenario> versions = sweeping_ ? sweeps_->scenarios() : named_scenarios(model());
        if (versions.empty())
            throw InputError("Add a scenario first, or use a sweep.");
        const auto count = replications_->text().isEmpty()
                               ? replications_to_compare(model())
                               : parse_number<std::int64_t>(replications_->text().toStdString());
        if (!count || *count < 2 || *count > limits::replications)
            throw InputError("Replications must be a whole number from 2 to " + std::to_string(limits::replications) +
                             '.');

        tabs_->setCurrentIndex(tabs_->count() - 1);
        return [this, plan, versions, count](Crew& crew, const Job::Deliver& deliver) {
            std::vector<std::vector<std::string>> growing(versions.size());
            const auto pass_on = [&](const std::vector<Summary>& summaries) {
                deliver([this, summaries, growing] {
                    summaries_ = summaries;
                    growing_ = growing;
                    figure_->offer(summaries.front().outline(), summaries.front().estimates);
                    draw();
                    show_results((summaries.front().partial ? "Partial: " : "") +
                                 qt(counted(summaries.front().replications, "replication")) +
                                 " each, on the same random numbers. Differences are against the first.");
                });
                return true;
            };
            const std::vector<Summary> summaries = replicate(crew, designs_for(outline(*plan).model, versions),
                                                             {.replications = *count, .on_interim = pass_on});
            for (std::size_t n = 0; n < summaries.size() && !crew.cancelled(); ++n)
                if (hints_at_growth(summaries[n]))
                    growing[n] = find_growing(summaries[n].outline().model, crew);
            if (summaries.front().replications > 0)
                pass_on(summaries);
        };
    });
}

void ComparePage::draw() {
    const std::optional<Row> row = figure_->chosen();
    figure_->setVisible(!summaries_.empty());
    table_->setVisible(!summaries_.empty());
    if (summaries_.empty() || !row) {
        plot_->set({.placeholder = "Say what to vary under Scenarios or Sweep, and press Compare."});
        return;
    }
    const TimeUnit unit = summaries_.front().outline().model.unit;
    const auto [symbol, scale] = unit_of(*row, unit);
    const std::optional<std::size_t> best = best_of(summaries_, *row);
    std::map<Verdict, PlotSeries> series;
    std::vector<ResultTable::Line> lines;
    for (std::size_t n = 0; n < summaries_.size(); ++n) {
        const Estimate estimate = summaries_[n][*row];
        const Estimate difference = summaries_[n].difference(*row);
        const Verdict verdict = judge(*row, difference);
        QString words = qt(verdict_text(verdict));
        if (n == best)
            words = "best mean";
        if (!growing_[n].empty())
            words = qt(growing_[n].front()) + " grows without bound";
        lines.push_back(
            {qt(summaries_[n].design.name),
             {qt(estimate_text(*row, estimate, unit)), estimate.mean},
             {difference.replications > 0 ? qt(difference_text(*row, difference, unit)) : "", difference.mean},
             {words, no_figure, growing_[n].empty() ? verdict_color(verdict) : color(Role::danger)}});
        if (std::isfinite(estimate.mean)) {
            PlotSeries& points = series[verdict];
            points.style = PlotSeries::Style::points;
            points.color = verdict_color(verdict);
            points.points.emplace_back(static_cast<double>(n), scale * estimate.mean);
            points.errors << (std::isnan(estimate.half_width) ? 0 : scale * estimate.half_width);
        }
    }
    PlotContent content{
        .x = scenario_axis(summaries_), .y = axis_in(symbol), .placeholder = "No scenario has this figure."};
    for (auto& [verdict, points] : series)
        content.series.push_back(std::move(points));
    plot_->set(std::move(content));
    table_->set({"Scenario", "Mean", "Difference", "Verdict"}, std::move(lines));
}

} // namespace takt::ui
