#include "ui/results/overview_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/result_charts.hpp"
#include "ui/canvas/picker.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/results/headline_card.hpp"
#include "ui/studies/matters_page.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/tornado.hpp"
#include "ui/style/text.hpp"
#include "ui/window/progress.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace takt::ui {
namespace {

constexpr int card_gap = 14;

TitledPlot* chart_card(const char* name) {
    auto* card = new TitledPlot;
    set_look(*card, "card");
    card->plot().setObjectName(name);
    card->layout()->setContentsMargins(4, 10, 4, 4);
    card->setMinimumSize(300, 200);
    return card;
}

/// Whether finding what matters, at two studies for each setting, would take only a few seconds.
bool is_quick_to_vary(const Answers& answers) {
    constexpr double most_seconds = 30;
    constexpr std::size_t most_settings = 200;
    const Model& model = answers.summary.outline().model;
    const std::size_t settings = model.parameters.size() + 2 * model.blocks.size();
    const double each = answers.took.count() * replications_to_compare(model) / answers.summary.replications;
    return settings <= most_settings && 2.0 * settings * each < most_seconds;
}

} // namespace

OverviewPage::OverviewPage(MainWindow& window, LiveAnswers& live, MattersPage& matters)
    : AnswersPage(window, live, "summary.csv"), matters_(matters), title_(plain_label({}, "page")), cards_(new QWidget),
      stations_(chart_card("stations")), tornado_(chart_card("tornado")), level_(chart_card("level")),
      distribution_(chart_card("distribution")),
      find_out_(button("find_out", "Find out", [this] { matters_.find_out(); }, "link")), picker_(new Picker(this)) {
    title_->setMinimumWidth(1);
    remark_look_ = "lead";
    tornado_->add_to_heading(new Progress(matters.job(), true));
    tornado_->add_to_heading(find_out_);

    auto* figures = new QHBoxLayout;
    for (std::size_t n = 0; n < headlines_.size(); ++n) {
        figures->addWidget(headlines_[n] = new HeadlineCard, 1);
        connect(headlines_[n], &HeadlineCard::clicked, this, [this, n] { offer_menu(n); });
        fade_with_results(headlines_[n]);
    }
    auto* grid = new QGridLayout(cards_);
    grid->setContentsMargins({});
    grid->setSpacing(card_gap);
    grid->addLayout(figures, 0, 0, 1, 2);
    for (int n = 0; TitledPlot* card : {stations_, tornado_, level_, distribution_}) {
        grid->addWidget(card, 1 + n / 2, n % 2);
        grid->setColumnStretch(n++ % 2, 1);
        fade_with_results(&card->plot());
    }
    grid->setRowStretch(1, 9);
    grid->setRowStretch(2, 8);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(title_);
    layout->addWidget(remark());
    layout->addSpacing(10);
    layout->addWidget(cards_, 1);
    layout->addStretch();

    connect(&matters, &StudyPage::results_changed, this, &OverviewPage::draw_matters);
    for (const Job* job : {&matters.job(), &live.job()})
        connect(job, &Job::progressed, this, [this, job] {
            if (!job->is_running())
                draw_matters();
        });
    connect(&document(), &Document::changed, this, [this](Document::Change change) {
        if (change == Document::Change::layout)
            show_answers();
    });
}

Sheet OverviewPage::sheet() const {
    return summary_sheet(answers_->summary);
}

QString OverviewPage::draw() {
    title_->setText(model().name.empty() ? "Overview" : qt(model().name).simplified());
    cards_->setVisible(answers_ != nullptr);
    if (!answers_)
        return {};
    const Summary& summary = answers_->summary;
    const std::vector<Headline> headlines = headlines_of(*answers_, model().shown);
    for (std::size_t n = 0; n < headlines_.size(); ++n) {
        headlines_[n]->set(n < headlines.size() ? headlines[n] : Headline());
        headlines_[n]->setVisible(n < headlines.size());
    }
    stations_->set(stations_chart(summary, 200));
    const std::optional<Row> level = leading_level(summary);
    level_->set(level ? level_chart(summary, *level) : TitledChart{"Number in the system"});
    const std::optional<Row> spread = leading_distribution(summary);
    distribution_->set(spread
                           ? distribution_chart(summary, *spread)
                           : TitledChart{"Flow time", {}, {.placeholder = "Nothing has left the model, or a queue."}});
    draw_matters();
    return answers_->findings;
}

void OverviewPage::draw_matters() {
    const Answers* answers = live_.fresh();
    if (!isVisible() || !answers)
        return;
    // It waits for the answers, which would otherwise share the cores with it.
    const bool waits = live_.job().is_running();
    if (!waits && !answers->summary.partial && is_quick_to_vary(*answers))
        matters_.find_out();
    const bool is_coming = waits || matters_.job().is_running();
    const Row& figure = headlines_.front()->headline().row;
    const Sensitivity* found = figure.statistic.empty() ? nullptr : matters_.sensitivity();
    find_out_->setVisible(!found && !is_coming);
    TitledChart chart{"What matters",
                      {},
                      {.placeholder = is_coming ? "Trying each setting lower and higher…"
                                                : "Each setting can be tried lower and higher."}};
    if (found)
        chart = tornado_chart(*found, figure, 6);
    if (is_coming)
        chart.note.clear();
    else if (found && found->base.partial)
        chart.note = "cancelled after " + qt(counted(found->base.replications, "replication"));
    tornado_->set(chart);
}

void OverviewPage::offer_menu(std::size_t card) {
    const Row row = headlines_[card]->headline().row;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (charted_row(answers_->summary, row))
        menu->addAction("Open as a chart", this, [this, row] { Q_EMIT chart_wanted(row); });
    menu->addAction("Show another figure here…", this, [this, card] { offer_figures(card); });
    if (card > 0)
        menu->addAction("Put first, and show what matters for it", this, [this, row] { choose_headline(0, row); });
    if (!model().shown.headlines.empty())
        menu->addAction("Show the usual figures", this, [this] {
            document().edit_whole("Change the headlines", [](Model& model) { model.shown.headlines.clear(); });
        });
    menu->popup(headlines_[card]->mapToGlobal(QPoint(8, headline_height - 6)));
}

void OverviewPage::offer_figures(std::size_t card) {
    if (!answers_)
        return;
    std::vector<Picker::Item> items;
    for (const Answers::Line& line : answers_->lines)
        if (const Row row = line.row < 0 ? Row() : answers_->summary.rows()[line.row]; line.row >= 0)
            items.push_back(
                {{}, qt(row_label(row)), qt(row_expression(row)), [=, this] { choose_headline(card, row); }});
    picker_->open(headlines_[card]->mapTo(this, QPoint(0, headline_height)), "Show which figure?", std::move(items),
                  340);
}

/// A figure that is a headline already changes places.
void OverviewPage::choose_headline(std::size_t card, const Row& row) {
    std::vector<std::string> figures;
    for (const HeadlineCard* each : headlines_)
        if (!each->isHidden())
            figures.push_back(row_expression(each->headline().row));
    if (card >= figures.size())
        return;
    std::ranges::replace(figures, row_expression(row), std::string(figures[card]));
    figures[card] = row_expression(row);
    document().edit_whole("Change the headlines", [&](Model& model) { model.shown.headlines = figures; });
}

} // namespace takt::ui
