#pragma once

#include "engine/study/warmup.hpp"
#include "ui/studies/study_page.hpp"

namespace takt::ui {

class Plot;

/// Shows how the model fills up from empty, and offers the warm-up that MSER-5 finds.
class WarmupPage : public StudyPage {
    Q_OBJECT

public:
    explicit WarmupPage(MainWindow& window);

    Sheet sheet() const override;

private:
    void follow_model() override;
    void forget() override;
    void draw();

    QLabel* finding_;
    QPushButton* use_;
    Plot* plot_;
    Warmup warmup_;
};

} // namespace takt::ui
