#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/value.hpp"

#include <QWidget>

#include <map>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QTableWidget;

namespace takt::ui {

class UnitChoice;

/// The first rows of a data file, and a choice of column for each role of a generator's `columns`.
class ColumnsForm : public QWidget {
    Q_OBJECT

public:
    /// What is taken from the file, and so which roles it has.
    enum class Use { rows, stamps, time_table };

    explicit ColumnsForm(TimeUnit models_unit);

    void set(DataSheet first_rows, const Table& columns);
    /// Entries that the form does not show stay as they were set.
    Table columns() const;
    const DataSheet& first_rows() const { return sheet_; }
    void set_use(Use use);

Q_SIGNALS:
    void edited();

private:
    void fill_choices(const std::string& role, const std::string& chosen);
    bool has_role(std::string_view role) const;
    std::string chosen(const std::string& role) const;
    void show_roles();
    void label_preview();

    DataSheet sheet_;
    Table given_;
    std::map<std::string, QComboBox*> roles_;
    std::map<std::string, UnitChoice*> units_;
    std::map<std::string, QWidget*> boxes_;
    Use use_ = Use::rows;
    QCheckBox* gaps_;
    QCheckBox* spread_;
    QLineEdit* filter_;
    QTableWidget* preview_;
};

} // namespace takt::ui
