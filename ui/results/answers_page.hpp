#pragma once

#include "ui/answers/live_answers.hpp"
#include "ui/studies/study_page.hpp"

class QComboBox;

namespace takt::ui {

class TitledPlot;

/// A page that shows the answers which the blocks show, and runs no replications of its own for that.
class AnswersPage : public StudyPage {
    Q_OBJECT

public:
    AnswersPage(MainWindow& window, LiveAnswers& live, QString file_name);

    bool can_export() const override { return live_.fresh() != nullptr; }

protected:
    /// Shows `answers`, and returns the remark on them.
    virtual QString draw() = 0;
    void follow_model() override { show_answers(); }
    void forget() override {}
    void showEvent(QShowEvent* event) override;
    void show_answers();
    /// For a page that is one chart, below a list to choose it from.
    void lay_out_chart(QComboBox* chooser, TitledPlot* plot);

    LiveAnswers& live_;
    /// What is shown, which stays while the next answers are on their way. Null if there are none.
    std::shared_ptr<const Answers> answers_;
};

} // namespace takt::ui
