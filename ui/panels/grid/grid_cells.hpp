#pragma once

#include "ui/panels/grid/grid_source.hpp"

#include <QAbstractTableModel>

namespace takt::ui {

/// The contents of a grid, for its view. One that can be edited has an empty row at its end to type in.
class GridCells : public QAbstractTableModel {
public:
    using Typed = std::function<void(QPoint cell, const std::string& text)>;

    GridCells(Typed typed, QObject* parent) : QAbstractTableModel(parent), typed_(std::move(typed)) {}

    const GridContents& contents() const { return contents_; }
    /// The view keeps its cursor and its place.
    void set_contents(GridContents contents);
    /// By column and row.
    void set_problems(std::map<std::pair<int, int>, Problem> problems);
    /// For when the first column has scrolled out of sight.
    void label_rows_by_keys(bool by_keys);

    int rowCount(const QModelIndex& = {}) const override { return rows_; }
    int columnCount(const QModelIndex& = {}) const override { return columns_; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    QString text_at(int row, int column) const;
    void repaint();

    Typed typed_;
    GridContents contents_;
    std::map<std::pair<int, int>, Problem> problems_;
    int rows_ = 0;
    int columns_ = 0;
    bool by_keys_ = false;
};

} // namespace takt::ui
