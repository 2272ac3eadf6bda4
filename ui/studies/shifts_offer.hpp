#pragma once

#include "ui/document/document.hpp"

#include <QWidget>

class QLabel;

namespace takt::ui {

/// Says that plain numbers would drop a setting's shifts, and offers to make its number a parameter. Otherwise hidden.
class ShiftsOffer : public QWidget {
    Q_OBJECT

public:
    explicit ShiftsOffer(Document& document);

    /// The settings that are to be varied, each with its values or its range.
    void check(const Table& varied);

Q_SIGNALS:
    /// The model now has this parameter, which is to be varied in place of the setting.
    void taken(const QString& setting, const QString& parameter);

private:
    Document& document_;
    QLabel* text_;
    std::string setting_;
};

} // namespace takt::ui
