#include "ui/watching/report_page.hpp"

#include "ui/report/figures.hpp"
#include "ui/report/report_model.hpp"
#include "ui/report/table_view.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace takt::ui {

ReportPage::ReportPage(WatchedRun& run)
    : RunPage(run, Interest::Topic::figures), table_(new ReportModel(this)), view_(new TableView),
      caption_(plain_label({}, "small")) {
    table_->setObjectName("report_model");
    view_->setObjectName("report");
    view_->setAccessibleName("Figures of this run");
    view_->setModel(table_);
    int column = 0;
    for (const int width : {130, 90, 210, 80, 64})
        view_->setColumnWidth(column++, width);
    caption_->setObjectName("report_caption");
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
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
    heading->addWidget(filter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(view_);

    connect(filter, &QLineEdit::textChanged, view_, &TableView::filter);
    refresh(nullptr);
}

void ReportPage::resizeEvent(QResizeEvent* /*event*/) {
    // A meaning cut to a few letters says nothing, and each row's tooltip has it too.
    view_->setColumnHidden(ReportModel::meaning, width() < 950);
}

void ReportPage::refresh(const Details* details) {
    if (!details) {
        table_->show({}, {}, {});
        return caption_->setText("Press Play to see the figures of one run as it goes. Results has those of all.");
    }
    const Outline& outline = run_.outline();
    view_->setColumnHidden(ReportModel::type, outline.type_names.size() < 2);
    table_->show(outline.rows, details->figures, outline.model);
    caption_->setText("Replication 1, up to " + clock_text(details->now, clock_of(outline)) +
                      (outline.warmup > 0 && details->now <= outline.warmup ? " (still warming up)" : ""));
}

} // namespace takt::ui
