#include "ui/studies/answers_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/wording.hpp"
#include "ui/studies/live_status.hpp"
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
        return {qt(load.block), QString("Offered load"), {}, {qt(load_text(load)), load.load}, QString("Flow balance")};
    }
    const TimeUnit unit = answers.summary.outline().model.unit;
    const Row& row = answers.summary.rows()[listed.row];
    const Estimate& estimate = answers.summary.estimates[listed.row];
    const bool grows = (row.statistic.starts_with("wait") || row.statistic.starts_with("length")) &&
                       std::ranges::find(answers.growing, row.block) != answers.growing.end();
    ResultTable::Line line{row.block.empty() ? QString("Whole model") : qt(row.block),
                           qt(row_label({"", row.type, row.statistic}))};
    if (grows)
        line.emplace_back("grows without bound", no_figure, color(Role::danger));
    else
        line.emplace_back(qt(estimate_text(row, estimate, unit)), estimate.mean);
    if (const Statistic* known = find_statistic(row.statistic);
        known && known->quantity == Quantity::rate && unit < TimeUnit::hour && estimate.mean > 0)
        line.back().text += " (" + qt(with_digits(estimate.mean * convert(1, TimeUnit::hour, unit), 3)) + " an hour)";
    if (listed.exact >= 0) {
        const ExactValue& exact = answers.theory.values[listed.exact];
        line.insert(line.end(), {{qt(estimate_text(row, {exact.value}, unit)), exact.value}, qt(exact.formula)});
    }
    return line;
}

} // namespace

AnswersPage::AnswersPage(MainWindow& window, LiveAnswers& live)
    : StudyPage(window, "answers.csv"), live_(live), table_(new ResultTable("Answers across replications")),
      width_(text_field("precision", "Wanted half-width", "1 %")),
      sharpen_(button("sharpen", "Run", [this] { sharpen(); })) {
    table_->setObjectName("answers");
    QLineEdit* filter = text_field("answers_filter", "Filter the answers", "Filter");
    set_look(*filter, "search");
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(170);
    width_->setText("1 %");
    width_->setFixedWidth(64);
    width_->setToolTip("A share of the mean, such as 1 %, or an amount in the figure's unit");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(
        row_of({filter, nullptr, plain_label("Narrow the selected figure to ±", "muted"), width_, sharpen_}));
    layout->addWidget(table_, 1);
    layout->addWidget(remark());
    fade_with_results(table_);

    connect(filter, &QLineEdit::textChanged, table_, &ResultTable::filter);
    connect(width_, &QLineEdit::returnPressed, this, &AnswersPage::sharpen);
    connect(&live, &LiveAnswers::changed, this, &AnswersPage::show_answers);
}

Sheet AnswersPage::sheet() const {
    return answers_sheet(live_.answers()->summary, live_.answers()->theory);
}

void AnswersPage::showEvent(QShowEvent* event) {
    StudyPage::showEvent(event);
    show_answers();
}

void AnswersPage::show_answers() {
    if (!isVisible())
        return;
    if (!can_export()) {
        if (!live_.answers()) {
            shown_.reset();
            table_->set({}, {});
        }
        const QString status = live_.is_on() ? status_of(live_).text : "Live answers are turned off in the Study menu.";
        say(live_.fault().isEmpty() ? status : live_.fault(), live_.fault().isEmpty() ? "muted" : "error");
        Q_EMIT results_changed();
        return;
    }

    shown_ = live_.answers();
    const Answers& answers = *shown_;
    const Summary& summary = answers.summary;
    QStringList header{"Block", "Figure", "Simulated"};
    if (!answers.theory.values.empty() || !answers.theory.loads.empty())
        header << "Theory" << "Formula";
    table_->set(header, answers.lines.size(), [answers = shown_](std::size_t n) { return answer_line(*answers, n); });

    QString text = "Means of " + qt(counted(summary.replications, "replication")) + ", with 95 % intervals.";
    if (!answers.growing.empty())
        text += " Since " + qt(answers.growing.front()) +
                " is overloaded, the times of those who pass it grow with the run's length.";
    if (summary.imprecise)
        text += " The precision was not reached within this limit.";
    if (summary.partial && !job().is_running() && !live_.job().is_running())
        text += " These are partial results.";
    if (!answers.theory.values.empty())
        text += " Theory gives the long run, so a short run from empty may differ.";
    show_results(text);
}

void AnswersPage::sharpen() {
    start([this](const SharedPlan& plan) -> Job::Work {
        const int line = table_->selected_line();
        if (line < 0 || shown_->lines[line].row < 0)
            throw InputError("Select a simulated figure in the table first.");
        Precision precision =
            parse_half_width(shown_->summary.rows()[shown_->lines[line].row], width_->text().toStdString());
        if (!precision.relative)
            precision.half_width /= unit_of(precision.row, model().unit).second;
        const std::int64_t done = can_export() ? live_.answers()->summary.replications : 1;
        return [this, plan, precision, done](Crew& crew, const Job::Deliver& deliver) {
            const Request request{.replications = std::max<std::int64_t>(done, 1), .precisions = {precision}};
            work_out_answers(
                crew, plan, request, std::chrono::hours(24 * 365), [&](const std::shared_ptr<const Answers>& answers) {
                    const bool is_as_sharp = answers->summary.replications >= done;
                    deliver([this, answers, is_as_sharp] { is_as_sharp ? live_.adopt(answers) : show_answers(); });
                });
        };
    });
}

} // namespace takt::ui
