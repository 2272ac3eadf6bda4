#pragma once

#include "ui/studies/comparison.hpp"
#include "ui/studies/figure_chooser.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/scenario_editor.hpp"
#include "ui/studies/study_page.hpp"
#include "ui/studies/sweep_editor.hpp"

class QTabWidget;

namespace takt::ui {

class Plot;

/// Compares the model's scenarios, or the values of a sweep, on common random numbers.
class ComparePage : public StudyPage {
    Q_OBJECT

public:
    explicit ComparePage(MainWindow& window);

    Sheet sheet() const override;
    void opened() override;

private:
    void follow_model() override;
    void forget() final;
    void compare();
    void take(const Comparison& comparison);
    void draw();

    ScenarioEditor* scenarios_;
    SweepEditor* sweeps_;
    QTabWidget* tabs_;
    /// Whether the sweep, and not the scenarios, was in view last.
    bool sweeping_ = false;
    QLineEdit* replications_;
    FigureChooser* figure_;
    Plot* plot_;
    ResultTable* table_;
    Comparison comparison_;
};

} // namespace takt::ui
