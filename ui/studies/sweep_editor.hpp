#pragma once

#include "engine/study/scenarios.hpp"
#include "ui/document/document.hpp"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace takt::ui {

/// One or two settings, and the values to try for each.
class SweepEditor : public QWidget {
    Q_OBJECT

public:
    explicit SweepEditor(Document& document);

    void follow_model();
    void forget();
    /// Throws InputError.
    std::vector<Scenario> scenarios() const;

Q_SIGNALS:
    void accepted();

private:
    struct Line {
        QComboBox* setting;
        QLineEdit* values;
    };

    void suggest_values(const Line& line);

    Document& document_;
    std::vector<Line> lines_;
};

} // namespace takt::ui
