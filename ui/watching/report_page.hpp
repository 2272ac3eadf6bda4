#pragma once

#include "engine/study/replications.hpp"
#include "ui/document/job.hpp"
#include "ui/watching/run_page.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace takt::ui {

class ReportModel;
class TableView;

/// The report of the watched run so far. Before and after it, or on request, the report of all replications.
class ReportPage : public RunPage {
public:
    explicit ReportPage(WatchedRun& run);

private:
    void resizeEvent(QResizeEvent* event) override;
    void refresh(const Details* details) override;
    void replicate_all();
    void press();
    /// Whether the table is to show all replications rather than the watched one.
    bool wants_all() const;
    void show_table(const Outline& outline, Figures means, Figures half_widths);

    ReportModel* table_;
    TableView* view_;
    QLabel* caption_;
    QProgressBar* progress_;
    QPushButton* button_;
    Job job_;
    /// Of the model as it is, if they have been run.
    std::optional<Summary> summary_;
    QString failure_;
    /// What the user has asked for, until the watched run moves.
    std::optional<bool> chose_all_;
    Tick chose_at_ = before_start;
};

} // namespace takt::ui
