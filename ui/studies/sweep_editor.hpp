#pragma once

#include "engine/study/scenarios.hpp"
#include "ui/document/document.hpp"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace takt::ui {

class ShiftsOffer;

/// Some settings, and the values to try for each.
class SweepEditor : public QWidget {
    Q_OBJECT

public:
    explicit SweepEditor(Document& document);

    void follow_model();
    void forget();
    /// What the fields ask, without a name.
    Study study() const;
    /// Fills the fields.
    void open(const Study& study);
    /// Throws InputError.
    std::vector<Scenario> scenarios() const;

Q_SIGNALS:
    void accepted();

private:
    struct Line {
        QComboBox* setting;
        QLineEdit* values;
    };

    void add_line();
    void suggest_values(const Line& line);

    Document& document_;
    ShiftsOffer* offer_;
    std::vector<Line> lines_;
    /// Those with each of which a saved study makes its sweep.
    std::vector<std::string> scenarios_;
};

} // namespace takt::ui
