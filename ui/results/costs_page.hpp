#pragma once

#include "ui/results/answers_page.hpp"

namespace takt::ui {

class ResultTable;

/// What a run costs: by block as a chart, and by cause as a table, in all and for each finished entity.
class CostsPage : public AnswersPage {
    Q_OBJECT

public:
    CostsPage(MainWindow& window, LiveAnswers& live);

    Sheet sheet() const override;

private:
    QString draw() override;

    TitledPlot* plot_;
    ResultTable* table_;
};

} // namespace takt::ui
