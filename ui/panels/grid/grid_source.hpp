#pragma once

#include "ui/panels/table_editor.hpp"

#include <QRect>

#include <memory>

namespace takt::ui {

/// What the grid shows: a table, or the route of a type. An empty name is nothing.
struct GridSubject {
    Place::Part part = Place::Part::table;
    std::string name;

    bool operator==(const GridSubject&) const = default;
};

struct GridContents {
    QString title;
    QString hint;
    std::vector<TableColumn> columns;
    Rows rows;
    /// What stands before each row.
    QStringList labels;
    /// For a route, the position of each row's step.
    std::vector<int> steps;
    bool is_read_only = false;
    /// Its headers are the user's, and its first column holds keys.
    bool has_own_headers = false;
};

/// A button above the grid.
struct GridCommand {
    QString text;
    /// `cells` are those that are selected. Returns the row to go to.
    std::function<int(Model&, const QRect& cells)> apply;
};

/// A part of the model, seen as a grid. Whatever changes the model may throw InputError.
class GridSource {
public:
    virtual ~GridSource() = default;

    virtual GridContents read(const Model& model) const = 0;
    virtual std::vector<GridCommand> commands() const = 0;
    /// Puts the cells in from `corner` on, and adds the rows that this takes.
    virtual void write(Model& model, QPoint corner, const Rows& cells) const = 0;
    /// These two are for a grid with headers of its own. The first row is the headers.
    virtual void replace(Model&, const Rows&) const {}
    virtual void rename(Model&, int /*column*/, const std::string&) const {}
    /// For each place, the column and row of its cell if it is in the grid.
    virtual std::vector<std::optional<QPoint>> cells_of(const Model& model, const std::vector<Place>& places) const = 0;
};

std::unique_ptr<GridSource> table_source(const std::string& table);
std::unique_ptr<GridSource> route_source(const std::string& type);

/// Cells as spreadsheets copy them, between tabs and line ends, and back.
Rows cells_in(const QString& text);
QString clipboard_text(const Rows& cells);

} // namespace takt::ui
