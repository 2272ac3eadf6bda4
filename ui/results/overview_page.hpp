#pragma once

#include "engine/model/limits.hpp"
#include "ui/results/answers_page.hpp"

namespace takt::ui {

class HeadlineCard;
class MattersPage;
class Picker;
class TitledPlot;

/// What the model comes to, on one screen: the findings, the headline figures and four charts.
class OverviewPage : public AnswersPage {
    Q_OBJECT

public:
    OverviewPage(MainWindow& window, LiveAnswers& live, MattersPage& matters);

    Sheet sheet() const override;

Q_SIGNALS:
    void chart_wanted(const takt::Row& row);

private:
    QString draw() override;
    void draw_matters();
    void offer_menu(std::size_t card);
    void offer_figures(std::size_t card);
    void choose_headline(std::size_t card, const Row& row);

    MattersPage& matters_;
    QLabel* title_;
    QWidget* cards_;
    std::array<HeadlineCard*, limits::headlines> headlines_{};
    TitledPlot* stations_;
    TitledPlot* tornado_;
    TitledPlot* level_;
    TitledPlot* distribution_;
    QPushButton* find_out_;
    Picker* picker_;
};

} // namespace takt::ui
