#pragma once

#include "ui/document/document.hpp"

#include <QWidget>

class QTableWidget;

namespace takt::ui {

class ShiftsOffer;

/// The numbers of the model that a search can vary, each with a tick and a range.
class RangeEditor : public QWidget {
public:
    explicit RangeEditor(Document& document);

    void follow_model();
    void forget();
    /// All the settings that are listed.
    QStringList settings() const;
    /// Those that are ticked, each with its range.
    Table ranges() const;
    void set_ranges(const Table& ranges);

private:
    enum Column { setting_column, from_column, to_column, step_column, columns };

    /// One that is not listed is added, with a range around its value.
    int row_of_setting(const QString& setting);
    void vary_instead(const QString& setting, const QString& parameter);

    Document& document_;
    QTableWidget* table_;
    ShiftsOffer* offer_;
};

} // namespace takt::ui
