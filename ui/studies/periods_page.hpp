#pragma once

#include "engine/study/periods.hpp"
#include "ui/studies/figure_chooser.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/study_page.hpp"

namespace takt::ui {

class Plot;

/// Charts a figure for each period of the run. While it is in view, it follows the model by itself.
class PeriodsPage : public StudyPage {
    Q_OBJECT

public:
    explicit PeriodsPage(MainWindow& window);

    Sheet sheet() const override;

private:
    void follow_model() override;
    void forget() override;
    void draw();

    FigureChooser* figure_;
    Plot* plot_;
    ResultTable* table_;
    SharedPlan plan_;
    std::vector<Period> periods_;
};

} // namespace takt::ui
