#pragma once

#include "ui/studies/live_answers.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/study_page.hpp"

namespace takt::ui {

/// The live answers as a table, with theory beside them. It can also run until one figure is precise enough.
class AnswersPage : public StudyPage {
    Q_OBJECT

public:
    AnswersPage(MainWindow& window, LiveAnswers& live);

    bool can_export() const override { return live_.answers() && !live_.is_stale(); }
    Sheet sheet() const override;

private:
    void follow_model() override { show_answers(); }
    void forget() override {}
    void showEvent(QShowEvent* event) override;
    void show_answers();
    void sharpen();

    LiveAnswers& live_;
    ResultTable* table_;
    QLineEdit* width_;
    QPushButton* sharpen_;
    /// What the table lists.
    std::shared_ptr<const Answers> shown_;
};

} // namespace takt::ui
