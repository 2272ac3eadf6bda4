#pragma once

#include "ui/studies/parts.hpp"
#include "ui/studies/study_page.hpp"

namespace takt::ui {

/// Lists the number waiting at each queue at regular times of the first replication.
class SamplesPage : public StudyPage {
    Q_OBJECT

public:
    explicit SamplesPage(MainWindow& window);

    Sheet sheet() const override { return samples_; }

private:
    void follow_model() override;
    void forget() override { table_->set({}, {}); }
    void draw();

    ResultTable* table_;
    Sheet samples_;
};

} // namespace takt::ui
