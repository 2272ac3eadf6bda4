#pragma once

#include "ui/document/document.hpp"

#include <QWidget>

class QComboBox;
class QPushButton;
class QTableWidget;

namespace takt::ui {

/// The model's scenarios as a table: a row for each, and a column for each setting that any of them makes.
class ScenarioEditor : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioEditor(Document& document);

    void follow_model();
    void forget();

Q_SIGNALS:
    void refused(const QString& reason);

private:
    void add_scenario();
    void add_one_more_of_each();
    void remove_scenario();
    void add_column(const QString& name);
    void take_cell(int row, int column);

    Document& document_;
    QTableWidget* table_;
    QComboBox* column_chooser_;
    QPushButton* remove_;
    /// A column stays once it is there, even while it is empty.
    QStringList columns_;
};

} // namespace takt::ui
