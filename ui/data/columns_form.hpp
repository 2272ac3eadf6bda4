#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/value.hpp"

#include <QWidget>

#include <map>

class QComboBox;
class QLineEdit;
class QTableWidget;

namespace takt::ui {

class UnitChoice;

/// The first rows of a data file, and a choice of column for each role of a generator's `columns`.
class ColumnsForm : public QWidget {
    Q_OBJECT

public:
    explicit ColumnsForm(TimeUnit models_unit);

    void set(DataSheet first_rows, const Table& columns);
    /// Entries that the form does not show stay as they were set.
    Table columns() const;
    /// Rates need only the time and the date.
    void show_only_stamps(bool only);

Q_SIGNALS:
    void edited();

private:
    void fill_choices(const std::string& role, const std::string& chosen);
    void label_preview();

    DataSheet sheet_;
    Table given_;
    std::map<std::string, QComboBox*> roles_;
    std::map<std::string, UnitChoice*> units_;
    QLineEdit* filter_;
    QTableWidget* preview_;
};

} // namespace takt::ui
