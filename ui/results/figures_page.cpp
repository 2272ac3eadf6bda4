#include "ui/results/figures_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace takt::ui {
namespace {

ResultTable::Line answer_line(const Answers& answers, std::size_t number) {
    const Answers::Line& listed = answers.lines[number];
    if (listed.load >= 0) {
        const OfferedLoad& load = answers.theory.loads[listed.load];
        return {qt(load.block),         QString("Offered load"), {}, {}, {qt(load_text(load)), load.load},
                QString("Flow balance")};
    }
    const Notation unit = answers.summary.outline().model;
    const Row& row = answers.summary.rows()[listed.row];
    const Estimate& estimate = answers.summary.estimates[listed.row];
    ResultTable::Line line{row.block.empty() ? QString("Whole model") : qt(row.block),
                           qt(row_label({"", row.type, row.statistic, row.meaning}))};
    line.emplace_back(qt(estimate_text(row, estimate, unit)), estimate.mean);
    if (const Statistic* known = find_statistic(row.statistic);
        known && known->quantity == Quantity::rate && unit.time < TimeUnit::hour && estimate.mean > 0)
        line.back().text +=
            " (" + qt(with_digits(estimate.mean * convert(1, TimeUnit::hour, unit.time), 3)) + " an hour)";
    line.emplace_back(answers.remark(listed.row), no_figure,
                      color(answers.is_growing(row.block) ? Role::danger : Role::muted));
    if (listed.exact >= 0) {
        const ExactValue& exact = answers.theory.values[listed.exact];
        line.insert(line.end(), {{qt(estimate_text(row, {exact.value}, unit)), exact.value}, qt(exact.formula)});
    }
    return line;
}

} // namespace

FiguresPage::FiguresPage(MainWindow& window, LiveAnswers& live)
    : AnswersPage(window, live, "answers.csv"), table_(new ResultTable("Answers across replications")),
      width_(text_field("precision", "Wanted half-width", "1 %")) {
    table_->setObjectName("answers");
    together_->setObjectName("copies_together");
    together_->setChecked(true);
    connect(together_, &QCheckBox::toggled, this, &FiguresPage::show_answers);
    QLineEdit* filter = text_field("answers_filter", "Filter the answers", "Filter");
    set_look(*filter, "search");
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(170);
    width_->setText("1 %");
    width_->setFixedWidth(64);
    width_->setToolTip("A share of the mean, such as 1 %, or an amount in the figure's unit");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row_of({filter, together_, nullptr, plain_label("Narrow the selected figure to ±", "muted"),
                              width_, button("sharpen", "Run", [this] { sharpen(); })}));
    layout->addWidget(table_, 1);
    layout->addWidget(remark());
    fade_with_results(table_);

    connect(filter, &QLineEdit::textChanged, table_, &ResultTable::filter);
    connect(width_, &QLineEdit::returnPressed, this, &FiguresPage::sharpen);
    connect(table_, &ResultTable::activated, this, [this] {
        if (const std::optional<Row> row = selected_row())
            Q_EMIT chart_wanted(*row);
    });
}

Sheet FiguresPage::sheet() const {
    return answers_sheet(live_.answers()->summary, live_.answers()->theory);
}

QString FiguresPage::draw() {
    if (!answers_) {
        table_->set({}, {});
        together_->hide();
        return {};
    }
    const Theory& theory = answers_->theory;
    QStringList header{"Block", "Figure", "Simulated", "Remark"};
    if (!theory.values.empty() || !theory.loads.empty())
        header << "Theory" << "Formula";
    const std::set<std::string_view> apart = answers_->summary.outline().nesting.names_apart();
    together_->setVisible(!apart.empty());
    shown_.clear();
    for (std::size_t n = 0; n < answers_->lines.size(); ++n) {
        const Answers::Line& line = answers_->lines[n];
        if (!together_->isChecked() ||
            !apart.contains(line.load >= 0 ? theory.loads[line.load].block : answers_->summary.rows()[line.row].block))
            shown_.push_back(n);
    }
    table_->set(header, shown_.size(),
                [answers = answers_, shown = shown_](std::size_t n) { return answer_line(*answers, shown[n]); });

    const std::int64_t count = answers_->summary.replications;
    QString text = count > 1 ? "Means of " + qt(counted(count, "replication")) + ", with 95 % intervals."
                             : "One replication, which gives no intervals.";
    if (!answers_->growing.empty())
        text += " Since " + qt(answers_->growing.front()) +
                " is overloaded, the times of those who pass it grow with the run's length.";
    if (!theory.values.empty())
        text += " Theory gives the long run, so a short run from empty may differ.";
    return text + " Double-click a wait, a flow time or a level for its chart.";
}

std::optional<Row> FiguresPage::selected_row() const {
    const int line = table_->selected_line();
    if (line < 0 || answers_->lines[shown_[line]].row < 0)
        return std::nullopt;
    return answers_->summary.rows()[answers_->lines[shown_[line]].row];
}

void FiguresPage::sharpen() {
    start([this](const SharedPlan& plan) -> Job::Work {
        const std::optional<Row> row = selected_row();
        if (!row)
            throw InputError("Select a simulated figure in the table first.");
        Precision precision = parse_half_width(*row, width_->text().toStdString());
        if (!precision.relative)
            precision.half_width /= unit_of(precision.row, model()).second;
        const Request request{.replications = model().run.replications, .precisions = {precision}};
        return [this, plan, request](Crew& crew, const Job::Deliver& deliver) {
            const Summary summary = replicate(crew, {{"", plan}}, request).front();
            deliver([this, summary] {
                // The number becomes the model's own, so that the blocks and every export have the same figures.
                if (!summary.partial)
                    document().edit_whole("Raise the replications",
                                          [&](Model& model) { model.run.replications = summary.replications; });
                show_answers();
                if (summary.imprecise)
                    main_window().show_message("Even " + qt(counted(summary.replications, "replication")) +
                                               " do not make the figure that precise.");
            });
        };
    });
}

} // namespace takt::ui
