#include "ui/studies/matters_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/headlines.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/tornado.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

MattersPage::MattersPage(MainWindow& window)
    : StudyPage(window, "sensitivity.csv"), figure_(new FigureChooser), again_(button("find_matters", "Run again",
                                                                                      [this] {
                                                                                          plan_.reset();
                                                                                          find_out();
                                                                                      })),
      plot_(new TitledPlot), table_(new ResultTable("What each setting does")) {
    table_->setObjectName("matters");
    figure_->setMinimumContentsLength(32);
    plot_->setMinimumWidth(380);
    again_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(row_of({figure_, again_, nullptr}));
    layout->addLayout(row_of({plot_, table_}, 0), 1);
    layout->addWidget(remark());
    fade_with_results(&plot_->plot());
    fade_with_results(table_);

    connect(figure_, &QComboBox::currentIndexChanged, this, &MattersPage::draw);
    connect(&Theme::instance(), &Theme::changed, this, &MattersPage::draw);
    connect(&job(), &Job::progressed, this,
            [this] { again_->setVisible(!job().is_running() && (!sensitivity() || sensitivity()->base.partial)); });
    draw();
}

Sheet MattersPage::sheet() const {
    return sensitivity_sheet(*sensitivity_, figure_->chosen().value_or(Row()));
}

void MattersPage::find_out() {
    if (plan_ && plan_ == document().check_now().plan)
        return;
    start([this](const SharedPlan& plan) -> Job::Work {
        plan_ = plan;
        return [this, plan](Crew& crew, const Job::Deliver& deliver) {
            const auto pass_on = [&](const Sensitivity& found) {
                // One replication gives no intervals, and so no ranking to trust.
                if (found.base.replications > 1)
                    deliver([this, kept = std::make_shared<const Sensitivity>(found)] { take(kept); });
                return true;
            };
            const Model& base = outline(*plan).written();
            pass_on(find_sensitivity(crew, base, replications_to_compare(base), pass_on));
        };
    });
}

void MattersPage::forget() {
    sensitivity_.reset();
    figure_->forget();
    draw();
}

void MattersPage::take(std::shared_ptr<const Sensitivity> sensitivity) {
    sensitivity_ = std::move(sensitivity);
    const Summary& base = sensitivity_->base;
    figure_->offer(base.outline(), base.estimates, leading_figure(base, model().shown));
    draw();
    show_results((base.partial ? "Partial: " : "") + qt(counted(base.replications, "replication")) +
                 " each, on the same random numbers. Each setting is moved alone by 10 %, or a whole number by one. "
                 "Whiskers are 95 % intervals.");
}

void MattersPage::draw() {
    const std::optional<Row> row = figure_->chosen();
    table_->setVisible(row && sensitivity_);
    if (!row || !sensitivity_)
        return plot_->set(
            {.content = {.placeholder = "Each parameter, time, rate and count is tried lower and higher."}});
    plot_->set(tornado_chart(*sensitivity_, *row, std::numeric_limits<std::size_t>::max()));
    const auto [header, lines] = listing_of(*sensitivity_, *row);
    table_->set(header, lines);
}

} // namespace takt::ui
