#include "ui/studies/compare_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>

namespace takt::ui {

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
    return comparison_sheet(comparison_.summaries);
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
    comparison_ = {};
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
        return [this, plan, versions, count, is_sweep = sweeping_](Crew& crew, const Job::Deliver& deliver) {
            work_out_comparison(
                crew, outline(*plan).model, versions, is_sweep, *count,
                [&](const Comparison& comparison) { deliver([this, comparison] { take(comparison); }); });
        };
    });
}

void ComparePage::take(const Comparison& comparison) {
    comparison_ = comparison;
    const Summary& first = comparison_.summaries.front();
    figure_->offer(first.outline(), first.estimates);
    draw();
    const QString count = (first.partial ? "Partial: " : "") + qt(counted(first.replications, "replication"));
    const auto stopped =
        std::ranges::find_if(comparison_.outcomes, [](const auto& each) { return !each.fault.empty(); });
    show_results(count + " each, on the same random numbers. Differences are against the first" +
                 (stopped == comparison_.outcomes.end() ? "." : " that ran. " + sentence(stopped->fault)));
}

void ComparePage::draw() {
    const std::optional<Row> row = figure_->chosen();
    const bool has_results = row && !comparison_.summaries.empty();
    figure_->setVisible(has_results);
    table_->setVisible(has_results);
    if (!has_results)
        return plot_->set({.placeholder = "Say what to vary under Scenarios or Sweep, and press Compare."});
    plot_->set(chart_of(comparison_, *row));
    list_in(*table_, comparison_, *row);
}

} // namespace takt::ui
