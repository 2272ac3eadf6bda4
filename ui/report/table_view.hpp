#pragma once

#include <QTableView>

class QSortFilterProxyModel;

namespace takt::ui {

/// A read-only table that sorts by a click on a heading and copies into a spreadsheet.
/// A cell is sorted by its Qt::UserRole if it has one, and otherwise by its text.
class TableView : public QTableView {
public:
    explicit TableView(QWidget* parent = nullptr);

    /// The view puts a sorting model in between, so `model()` is not this one.
    void setModel(QAbstractItemModel* model) override;
    /// The row of the model that was set.
    int source_row(const QModelIndex& index) const;
    /// Shows only the rows in which some cell has this text.
    void filter(const QString& text);

    /// The selected rows, or with none all of them, below their headings and separated by tabs.
    QString as_text() const;
    void copy() const;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QSortFilterProxyModel* sorted_;
};

} // namespace takt::ui
