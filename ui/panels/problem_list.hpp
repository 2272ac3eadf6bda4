#pragma once

#include "ui/document/document.hpp"

#include <QListWidget>

namespace takt::ui {

/// What has stopped a run of the model, then its errors, then its warnings.
class ProblemList : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemList(Document& document);

    /// It stays until the model's logic changes.
    void set_fault(const QString& message, const std::vector<std::string>& blocks);

    int problem_count() const { return errors_ + warnings_ + static_cast<int>(!fault_.isEmpty()); }
    bool is_grave() const { return problem_count() > warnings_; }
    /// Such as "2 errors, 1 warning", or "No problems".
    QString summary() const;

Q_SIGNALS:
    void filled();
    void place_picked(const takt::Place& place);
    void blocks_picked(const std::vector<std::string>& blocks);

private:
    void fill();
    void pick(const QListWidgetItem* item);

    Document& document_;
    QString fault_;
    std::vector<std::string> faulty_blocks_;
    std::vector<Problem> listed_;
    int errors_ = 0;
    int warnings_ = 0;
};

} // namespace takt::ui
