#pragma once

#include "ui/panels/cell_delegate.hpp"
#include "ui/panels/form.hpp"

class QPushButton;
class QTableWidget;

namespace takt::ui {

using Cells = std::vector<std::string>;
using Rows = std::vector<Cells>;

/// A list in the model, seen as rows of texts. Whatever changes the model may throw InputError.
struct TableBinding {
    /// What one row is, as in "Add a step".
    QString noun;
    std::vector<TableColumn> columns;
    std::function<Rows(const Model&)> get;
    std::function<void(Model&, const Rows&)> set;
    /// A row to append. It may add to the model what that row needs.
    std::function<Cells(Model&, const Rows&)> fresh;
    /// If the first column defines a name: makes its references follow.
    std::function<void(Model&, const std::string& from, const std::string& to)> rename = {};
    /// Whether rows can be moved up and down.
    bool ordered = false;
};

/// A small table, as tall as its rows, that takes a paste from a spreadsheet.
class TableEditor : public QWidget {
    Q_OBJECT

public:
    TableEditor(Form& form, TableBinding binding);

    /// -1 if there are no rows.
    int current_row() const;
    /// Goes to the row whose first cell is `name`, or else to the row `number`.
    void go_to(const std::string& name, int number = -1);
    /// Pasted rows replace all that were there.
    void add_paste_button();
    /// Beside the link that adds a row.
    void add_button(QWidget* button);
    /// Makes it as narrow as what it holds, which leaves the others more room.
    void fit_column(int column);
    QPushButton* add_link(const QString& text, std::function<void()> act);
    /// A link, shown while there are rows, to the page on which their names are defined.
    void add_way_to(Place::Part part, const QString& text);

Q_SIGNALS:
    void current_row_changed();
    /// By the user, even if it was the current one already.
    void row_chosen();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// It acts on the current cell if that is an expression, and else on the last one in its row.
    void add_parameter_button();
    void refresh();
    bool change(const QString& verb, const std::function<void(Model&, Rows&)>& apply);
    void set_cell(Model& model, Rows& rows, std::size_t row, std::size_t column, const std::string& text) const;
    void add_row();
    void remove_row();
    void move_row(int by);
    void paste(bool replace);

    Form& form_;
    TableBinding binding_;
    Rows rows_;
    QTableWidget* table_;
    QHBoxLayout* buttons_;
    QList<QWidget*> row_buttons_;
};

/// Adds the table as a row of the form, and returns it.
TableEditor* add_table(Form& form, const std::string& key, const QString& label, const QString& help,
                       TableBinding binding);

/// Rows of a name and a text.
Rows rows_of(const Table& table);
/// Throws InputError if a name is empty or comes twice.
Table table_of(const Rows& rows);

/// The first of `names` that no row starts with; empty if all are used.
std::string first_unused(const QStringList& names, const Rows& rows);

/// Cells as spreadsheets copy them: between tabs, a row a line. A first row of headings and empty rows are left out,
/// and a decimal comma becomes a point.
Rows pasted_rows(const QString& text);

} // namespace takt::ui
