#pragma once

#include "ui/results/answers_page.hpp"
#include "ui/studies/figure_chooser.hpp"

namespace takt::ui {

class TitledPlot;

/// One chart, of a level over time or of a distribution, and a list to choose it from.
class ChartsPage : public AnswersPage {
    Q_OBJECT

public:
    enum class Subject { levels, distributions };

    ChartsPage(MainWindow& window, LiveAnswers& live, Subject subject);

    Sheet sheet() const override;
    void choose(const Row& row) { chooser_->choose(row); }

private:
    QString draw() override;
    void forget() override { chooser_->forget(); }

    Subject subject_;
    FigureChooser* chooser_;
    TitledPlot* plot_;
};

} // namespace takt::ui
