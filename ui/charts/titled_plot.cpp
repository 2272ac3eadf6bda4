#include "ui/charts/titled_plot.hpp"

#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>

namespace takt::ui {

TitledPlot::TitledPlot()
    : heading_(new QHBoxLayout), title_(plain_label({}, "strong")), note_(plain_label({}, "small")), plot_(new Plot) {
    title_->setMinimumSize(1, 20);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    note_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    heading_->setContentsMargins(12, 0, 12, 0);
    heading_->setSpacing(10);
    heading_->addWidget(title_);
    heading_->addWidget(note_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading_);
    layout->addWidget(plot_, 1);
}

void TitledPlot::set(const TitledChart& chart) {
    title_->setText(chart.title);
    note_->setText(chart.note);
    plot_->setAccessibleName(chart.title.isEmpty() ? "Chart" : chart.title);
    plot_->set(chart.content);
}

void TitledPlot::add_to_heading(QWidget* widget) {
    heading_->addWidget(widget);
}

} // namespace takt::ui
