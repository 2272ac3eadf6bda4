#pragma once

#include "ui/results/answers_page.hpp"
#include "ui/studies/figure_chooser.hpp"

namespace takt::ui {

class TitledPlot;

/// The overall equipment effectiveness of one station at a time.
class OeePage : public AnswersPage {
    Q_OBJECT

public:
    OeePage(MainWindow& window, LiveAnswers& live);

    Sheet sheet() const override;

private:
    QString draw() override;

    FigureChooser* chooser_;
    TitledPlot* plot_;
};

} // namespace takt::ui
