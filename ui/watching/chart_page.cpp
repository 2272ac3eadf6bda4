#include "ui/watching/chart_page.hpp"

#include <QVBoxLayout>

namespace takt::ui {

ChartPage::ChartPage(WatchedRun& run, Interest::Topic topic, const QString& name, QString invitation, Draw draw)
    : RunPage(run, topic), plot_(new Plot), invitation_(std::move(invitation)), draw_(std::move(draw)) {
    plot_->setObjectName(name);
    plot_->setAccessibleName(name);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
}

void ChartPage::refresh(const Details* details) {
    shown_ = details ? *details : Details();
    plot_->set(details ? draw_(shown_) : PlotContent{.placeholder = invitation_});
    if (!details)
        plot_->zoom_to({});
}

} // namespace takt::ui
