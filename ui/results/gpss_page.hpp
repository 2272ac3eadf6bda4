#pragma once

#include "ui/results/answers_page.hpp"

class QBoxLayout;

namespace takt::ui {

class ResultTable;

/// The measures that have the names of GPSS's attributes, as the tables of its standard report.
class GpssPage : public AnswersPage {
    Q_OBJECT

public:
    GpssPage(MainWindow& window, LiveAnswers& live);

    Sheet sheet() const override;

private:
    QString draw() override;
    ResultTable& table(std::size_t number);

    QBoxLayout* column_;
    std::vector<ResultTable*> tables_;
};

} // namespace takt::ui
