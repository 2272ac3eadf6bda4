#pragma once

#include "ui/panels/grid/grid_source.hpp"

class QLineEdit;
class QTableView;

namespace takt::ui {

class GridCells;

/// A table or a route as a spreadsheet would show it, with room to work.
class GridPane : public QWidget {
    Q_OBJECT

public:
    explicit GridPane(Document& document);

    void show_subject(const GridSubject& subject);
    /// Puts the cursor in the cell of this place, if the grid has it.
    void go_to(const Place& place);

Q_SIGNALS:
    /// The position of the step that the cursor is on.
    void step_chosen(int step);
    void refused(const QString& reason);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void fit_columns();
    void mark_problems();
    void narrow();
    void move_to(QPoint cell);
    /// The least rectangle round the selected cells.
    QRect selected() const;
    /// The selected cells that a search has not hidden.
    QModelIndexList selected_in_view() const;
    void change(const QString& label, const std::function<void(Model&)>& apply);
    void run(const GridCommand& command);
    void copy() const;
    void paste();
    void clear_cells();
    void edit_header(int column);
    /// What the key does in the grid; empty if it is not one of the grid's own.
    std::function<void()> action_of(const QKeyEvent& key);

    Document& document_;
    GridSubject subject_;
    std::unique_ptr<GridSource> source_;
    GridCells* cells_;
    QTableView* view_;
    QLabel* title_;
    QLabel* hint_;
    QLineEdit* search_;
    QWidget* commands_;
};

} // namespace takt::ui
