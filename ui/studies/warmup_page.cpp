#include "ui/studies/warmup_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/report/figures.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

WarmupPage::WarmupPage(MainWindow& window)
    : StudyPage(window, "warmup.csv"), finding_(plain_label({}, "strong")), plot_(new Plot) {
    use_ = button(
        "use_warmup", "Use this warm-up",
        [this] {
            document().edit_whole("Set the warm-up",
                                  [this](Model& model) { model.run.warmup = csv_number(warmup_.time); });
        },
        "primary");
    finding_->setWordWrap(true);
    plot_->setAccessibleName("Chart of the warm-up");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row_of({finding_, use_}, 0));
    layout->addWidget(plot_, 1);
    layout->addWidget(remark());
    fade_with_results(finding_);
    fade_with_results(plot_);
    connect(this, &StudyPage::results_changed, this, [this] {
        use_->setEnabled(is_fresh() && warmup_.settled && model().run.warmup != csv_number(warmup_.time));
    });
    WarmupPage::forget();
}

Sheet WarmupPage::sheet() const {
    return warmup_sheet(warmup_);
}

void WarmupPage::follow_model() {
    start([this](const SharedPlan& plan) -> Job::Work {
        return [this, plan](Crew& crew, const Job::Deliver& deliver) {
            if (const std::optional<Warmup> found = find_warmup(crew, outline(*plan).written())) {
                deliver([this, found] {
                    warmup_ = *found;
                    draw();
                });
            }
        };
    });
}

void WarmupPage::forget() {
    finding_->clear();
    use_->setEnabled(false);
    plot_->zoom_to({});
    plot_->set({.placeholder = "A run starts empty. This shows how long it takes to fill up."});
}

void WarmupPage::draw() {
    const auto series = [&](const QString& name, const std::vector<double>& values) {
        PlotSeries line{.name = name};
        for (std::size_t n = 0; n < values.size(); ++n)
            line.points.emplace_back((static_cast<double>(n) + 0.5) * warmup_.step, values[n]);
        return line;
    };
    const QString unit = qt(symbol(model().unit));
    const QString time = qt(csv_number(warmup_.time)) + ' ' + unit;
    const Tick end = to_ticks(warmup_.step * static_cast<double>(warmup_.in_system.size()));
    plot_->set({.x = clock_axis(0, end, clock_of(model(), document().compiled().plan)),
                .y = {.title = "Entities", .min = 0},
                .series = {series("In the model", warmup_.in_system), series("Waiting", warmup_.waiting)},
                .marker = warmup_.settled ? std::optional(warmup_.time) : std::nullopt,
                .marker_label = "Warm-up ends"});
    finding_->setText(
        !warmup_.settled
            ? "The model has not settled by the middle of the run. Make the run longer, or look for an overload."
        : warmup_.time > 0 ? "The model has settled after " + time + '.'
                           : "The model needs no warm-up.");
    show_results("MSER-5 on the means of " + qt(counted(warmup_.replications, "replication")) +
                 ". A day that really starts empty, as in a shop, should have no warm-up.");
}

} // namespace takt::ui
