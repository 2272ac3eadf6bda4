#pragma once

#include "ui/studies/comparison.hpp"
#include "ui/studies/figure_chooser.hpp"
#include "ui/studies/scenario_editor.hpp"
#include "ui/studies/study_page.hpp"
#include "ui/studies/sweep_editor.hpp"

namespace takt::ui {

class TitledPlot;

/// Compares versions of the model on common random numbers: an editor that says which, and the results below it.
class ComparisonPage : public StudyPage {
    Q_OBJECT

public:
    Sheet sheet() const override;
    std::vector<Design> designs() const override;

protected:
    ComparisonPage(MainWindow& window, QString file_name, bool is_sweep);

    /// `stretch` is its share of the height, where the results have 5.
    void place_editor(QWidget* editor, int stretch);
    /// Throws InputError.
    virtual std::vector<Scenario> versions() const = 0;
    void forget() override;
    void compare();
    /// With the figure that is shown.
    Study showing(Study study) const;
    /// Compares, and shows the study's figure.
    void run(const Study& study);

private:
    void take(const Comparison& comparison);
    void draw();

    FigureChooser* figure_;
    TitledPlot* plot_;
    ResultTable* table_;
    bool is_sweep_;
    Comparison comparison_;
};

class ScenariosPage : public ComparisonPage {
public:
    explicit ScenariosPage(MainWindow& window);

    void opened() override;
    Study study() const { return showing({.scenarios = only_}); }
    void open(const Study& study);

private:
    std::vector<Scenario> versions() const override;
    void follow_model() override { editor_->follow_model(); }
    void forget() override;

    ScenarioEditor* editor_;
    /// Those to which a saved study keeps. With none, it is all.
    std::vector<std::string> only_;
};

class SweepPage : public ComparisonPage {
public:
    explicit SweepPage(MainWindow& window);

    Study study() const { return showing(editor_->study()); }
    void open(const Study& study);

private:
    std::vector<Scenario> versions() const override { return editor_->scenarios(); }
    void follow_model() override { editor_->follow_model(); }
    void forget() override;

    SweepEditor* editor_;
};

} // namespace takt::ui
