#pragma once

#include "engine/study/sensitivity.hpp"
#include "ui/studies/figure_chooser.hpp"
#include "ui/studies/result_table.hpp"
#include "ui/studies/study_page.hpp"

namespace takt::ui {

class TitledPlot;

/// Ranks the settings by how much each changes a figure. While it is in view, it follows the model by itself.
class MattersPage : public StudyPage {
    Q_OBJECT

public:
    explicit MattersPage(MainWindow& window);

    Sheet sheet() const override;
    Study study() const { return {.kind = Study::Kind::sensitivity, .show = figure_->spelled()}; }
    void open(const Study& study) { figure_->choose(study.show); }

    /// Starts the study, unless that has been done for the present model.
    void find_out();
    /// Of the present model. Null if there is none.
    const Sensitivity* sensitivity() const { return is_fresh() ? sensitivity_.get() : nullptr; }

private:
    void follow_model() override { find_out(); }
    void forget() override;
    void take(std::shared_ptr<const Sensitivity> sensitivity);
    void draw();

    FigureChooser* figure_;
    QPushButton* again_;
    TitledPlot* plot_;
    ResultTable* table_;
    /// What the latest study was started for.
    SharedPlan plan_;
    std::shared_ptr<const Sensitivity> sensitivity_;
};

} // namespace takt::ui
