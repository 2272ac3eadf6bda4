#pragma once

#include "ui/document/document.hpp"

#include <QListWidget>

namespace takt::ui {

/// The model's errors and warnings, errors first.
class ProblemList : public QListWidget {
public:
    /// `go_to` is called with the place of a row that the user picks.
    ProblemList(Document& document, std::function<void(const Place&)> go_to);

private:
    void fill(std::vector<Problem> problems);

    std::vector<Problem> problems_;
};

/// Such as "2 errors, 1 warning", or "No problems".
QString problem_count_text(const std::vector<Problem>& problems);

} // namespace takt::ui
