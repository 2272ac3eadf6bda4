#pragma once

#include "ui/results/answers_page.hpp"
#include "ui/studies/parts.hpp"

#include <QCheckBox>

namespace takt::ui {

/// Every figure, with theory beside it. It can also find how many replications make one of them precise enough.
class FiguresPage : public AnswersPage {
    Q_OBJECT

public:
    FiguresPage(MainWindow& window, LiveAnswers& live);

    Sheet sheet() const override;

Q_SIGNALS:
    void chart_wanted(const takt::Row& row);

private:
    QString draw() override;
    std::optional<Row> selected_row() const;
    void sharpen();

    ResultTable* table_;
    QLineEdit* width_;
    QCheckBox* together_ = new QCheckBox("Copies together");
    /// The numbers of the answers' lines that are in the table.
    std::vector<std::size_t> shown_;
};

} // namespace takt::ui
