#include "ui/studies/compare_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/headlines.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

ComparisonPage::ComparisonPage(MainWindow& window, QString file_name, bool is_sweep)
    : StudyPage(window, std::move(file_name)), figure_(new FigureChooser), plot_(new TitledPlot),
      table_(new ResultTable("Comparison")), is_sweep_(is_sweep) {
    table_->setObjectName("comparison");
    plot_->setMinimumWidth(320);
    figure_->setMinimumContentsLength(32);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(row_of({button("compare", "Compare", [this] { compare(); }, "primary"), figure_, nullptr}));
    layout->addLayout(row_of({table_, plot_}, 1), 5);
    layout->addWidget(remark());
    fade_with_results(&plot_->plot());
    fade_with_results(table_);

    connect(figure_, &QComboBox::currentIndexChanged, this, &ComparisonPage::draw);
    connect(&Theme::instance(), &Theme::changed, this, &ComparisonPage::draw);
    draw();
}

void ComparisonPage::place_editor(QWidget* editor, int stretch) {
    static_cast<QBoxLayout*>(layout())->insertWidget(0, editor, stretch);
}

Sheet ComparisonPage::sheet() const {
    return comparison_sheet(comparison_.summaries);
}

std::vector<Design> ComparisonPage::designs() const {
    std::vector<Design> all(comparison_.summaries.size());
    std::ranges::transform(comparison_.summaries, all.begin(), &Summary::design);
    return all;
}

void ComparisonPage::forget() {
    figure_->forget();
    comparison_ = {};
    draw();
}

void ComparisonPage::compare() {
    start([this](const SharedPlan& plan) -> Job::Work {
        return [this, plan, scenarios = versions()](Crew& crew, const Job::Deliver& deliver) {
            const Model& base = outline(*plan).written();
            work_out_comparison(
                crew, base, scenarios, is_sweep_, replications_to_compare(base),
                [&](const Comparison& comparison) { deliver([this, comparison] { take(comparison); }); });
        };
    });
}

Study ComparisonPage::showing(Study study) const {
    study.show = figure_->spelled();
    return study;
}

void ComparisonPage::run(const Study& study) {
    figure_->choose(study.show);
    compare();
}

void ComparisonPage::take(const Comparison& comparison) {
    comparison_ = comparison;
    const Summary& first = comparison_.summaries.front();
    figure_->offer(first.outline(), first.estimates, leading_figure(first, model().shown));
    draw();
    const QString count = (first.partial ? "Partial: " : "") + qt(counted(first.replications, "replication"));
    const auto stopped =
        std::ranges::find_if(comparison_.outcomes, [](const auto& each) { return !each.fault.empty(); });
    show_results(count + " each, on the same random numbers. Differences are against the first" +
                 (stopped == comparison_.outcomes.end() ? "." : " that ran. " + sentence(stopped->fault)));
}

void ComparisonPage::draw() {
    const std::optional<Row> row = figure_->chosen();
    const bool has_results = row && !comparison_.summaries.empty();
    figure_->setVisible(has_results);
    table_->setVisible(has_results);
    if (!has_results)
        return plot_->set({.content = {.placeholder = "Say above what to vary, and press Compare."}});
    plot_->set(chart_of(comparison_, *row));
    const auto [header, lines] = listing_of(comparison_, *row);
    table_->set(header, lines);
}

ScenariosPage::ScenariosPage(MainWindow& window)
    : ComparisonPage(window, "comparison.csv", false), editor_(new ScenarioEditor(document())) {
    editor_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    editor_->setMinimumHeight(130);
    place_editor(editor_, 4);
    connect(editor_, &ScenarioEditor::refused, this, [this](const QString& reason) { say(reason, "error"); });
}

void ScenariosPage::opened() {
    const bool was_narrowed = !std::exchange(only_, {}).empty();
    if ((was_narrowed || (!is_fresh() && !job().is_running())) && !model().scenarios.empty())
        compare();
}

void ScenariosPage::open(const Study& study) {
    only_ = study.scenarios;
    run(study);
}

std::vector<Scenario> ScenariosPage::versions() const {
    if (model().scenarios.empty())
        throw InputError("Add a scenario first, or use a sweep.");
    return scenarios_of(model(), study());
}

void ScenariosPage::forget() {
    editor_->forget();
    ComparisonPage::forget();
}

SweepPage::SweepPage(MainWindow& window)
    : ComparisonPage(window, "sweep.csv", true), editor_(new SweepEditor(document())) {
    place_editor(editor_, 0);
    connect(editor_, &SweepEditor::accepted, this, &SweepPage::compare);
}

void SweepPage::open(const Study& study) {
    editor_->open(study);
    run(study);
}

void SweepPage::forget() {
    editor_->forget();
    ComparisonPage::forget();
}

} // namespace takt::ui
