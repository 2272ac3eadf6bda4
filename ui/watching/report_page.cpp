#include "ui/watching/report_page.hpp"

#include "engine/study/wording.hpp"
#include "ui/report/figures.hpp"
#include "ui/report/report_model.hpp"
#include "ui/report/table_view.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace takt::ui {

ReportPage::ReportPage(WatchedRun& run)
    : RunPage(run, Interest::Topic::figures), table_(new ReportModel(this)), view_(new TableView),
      caption_(plain_label({}, "small")), progress_(new QProgressBar), button_(new QPushButton) {
    table_->setObjectName("report_model");
    view_->setObjectName("report");
    view_->setAccessibleName("Report");
    view_->setModel(table_);
    int column = 0;
    for (const int width : {130, 90, 210, 80, 80, 64})
        view_->setColumnWidth(column++, width);
    caption_->setObjectName("report_caption");
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setFixedWidth(90);
    progress_->setAccessibleName("Replications done");
    button_->setObjectName("report_button");
    set_look(*button_, "link");
    auto* filter = new QLineEdit;
    filter->setPlaceholderText("Filter");
    filter->setAccessibleName("Filter the report");
    filter->setClearButtonEnabled(true);
    filter->setFixedSize(140, 24);
    filter->setStyleSheet("QLineEdit { padding: 0 5px; }");

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(7, 2, 8, 0);
    heading->setSpacing(12);
    heading->addWidget(caption_, 1);
    heading->addWidget(progress_);
    heading->addWidget(button_);
    heading->addWidget(filter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(view_);

    connect(filter, &QLineEdit::textChanged, view_, &TableView::filter);
    connect(button_, &QPushButton::clicked, this, &ReportPage::press);
    connect(&job_, &Job::progressed, this, [this] {
        if (job_.is_running())
            progress_->setValue(static_cast<int>(job_.crew()->progress() * 100));
        else if (summary_ || !failure_.isEmpty())
            refresh_if_shown();
    });
    connect(&job_, &Job::failed, this, [this](const QString& message) { failure_ = message; });
    connect(&run.document(), &Document::changed, this, [this](Document::Change change) {
        if (change == Document::Change::layout)
            return;
        summary_.reset();
        failure_.clear();
        job_.abandon();
        chose_all_.reset();
        refresh(nullptr);
    });
    connect(&run.document(), &Document::checked, this, &ReportPage::refresh_if_shown);
    connect(&run, &WatchedRun::live_changed, &job_, &Job::abandon);
    refresh(nullptr);
}

void ReportPage::resizeEvent(QResizeEvent* /*event*/) {
    // A meaning cut to a few letters says nothing, and each row's tooltip has it too.
    view_->setColumnHidden(ReportModel::meaning, width() < 950);
}

bool ReportPage::wants_all() const {
    const bool ended = run_.frame().over && !run_.frame().fault && run_.outline().model.run.replications > 1;
    return failure_.isEmpty() && chose_all_.value_or(ended || !run_.is_live());
}

void ReportPage::press() {
    if (job_.is_running())
        return job_.cancel();
    chose_all_ = !wants_all() || !run_.is_live();
    chose_at_ = run_.frame().time;
    failure_.clear();
    if (summary_ && summary_->partial)
        summary_.reset();
    refresh_if_shown();
}

void ReportPage::replicate_all() {
    const SharedPlan plan = run_.document().compiled().plan;
    if (!plan) {
        failure_ = "The model cannot run until its errors are fixed.";
        return;
    }
    job_.start([this, plan](Crew& crew, const Job::Deliver& deliver) {
        Summary summary =
            replicate(crew, {{{}, plan}}, {.replications = outline(*plan).model.run.replications}).front();
        deliver([this, summary = std::move(summary)] { summary_ = summary; });
    });
}

void ReportPage::show_table(const Outline& outline, Figures means, Figures half_widths) {
    view_->setColumnHidden(ReportModel::type, outline.type_names.size() < 2);
    view_->setColumnHidden(ReportModel::half_width, half_widths.empty());
    table_->show(outline.rows, std::move(means), std::move(half_widths), outline.model.unit);
}

void ReportPage::refresh(const Details* details) {
    if (run_.frame().time != chose_at_)
        chose_all_.reset();
    if (wants_all() && !summary_ && !job_.is_running() && isVisible() && run_.document().is_checked())
        replicate_all();
    const bool all = wants_all() && summary_;
    const QString replications = qt(counted(run_.document().model().run.replications, "replication"));

    QString caption;
    if (all) {
        Figures means;
        Figures half_widths;
        for (const Estimate& estimate : summary_->estimates) {
            means.push_back(estimate.mean);
            half_widths.push_back(estimate.half_width);
        }
        means.resize(summary_->rows().size(), no_figure);
        show_table(summary_->outline(), means, summary_->replications > 1 ? half_widths : Figures());
        caption = summary_->partial ? QString("Cancelled after %1 of %2").arg(summary_->replications).arg(replications)
                  : summary_->replications > 1 ? "Means of " + replications + ", with 95 % intervals"
                                               : "One replication. Ask for more in the run settings to get intervals.";
    } else if (details) {
        const Outline& outline = run_.outline();
        show_table(outline, details->figures, {});
        caption = "Replication 1, up to " + clock_text(details->now, outline.model.unit);
        if (outline.warmup > 0 && details->now <= outline.warmup)
            caption += " (still warming up)";
    } else {
        show_table({}, {}, {});
        caption = "Running " + replications + "…";
    }
    caption_->setText(failure_.isEmpty() ? caption : failure_);
    caption_->setToolTip(plain_tooltip(caption_->text()));
    set_look(*caption_, failure_.isEmpty() ? "small" : "error");
    progress_->setVisible(job_.is_running());
    button_->setVisible(job_.is_running() || details || (all && summary_->partial));
    button_->setText(job_.is_running() ? "Cancel"
                     : all && details  ? "Show the watched run"
                                       : (summary_ && !summary_->partial ? "Show " : "Run ") + replications);
}

} // namespace takt::ui
