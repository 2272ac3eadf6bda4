#pragma once

#include "ui/watching/run_page.hpp"

class QLabel;

namespace takt::ui {

class ReportModel;
class TableView;

/// The figures of the watched run so far.
class ReportPage : public RunPage {
public:
    explicit ReportPage(WatchedRun& run);

private:
    void resizeEvent(QResizeEvent* event) override;
    void refresh(const Details* details) override;

    ReportModel* table_;
    TableView* view_;
    QLabel* caption_;
};

} // namespace takt::ui
