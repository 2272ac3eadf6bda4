#include "ui/panels/grid/grid_cells.hpp"

#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

namespace takt::ui {

void GridCells::set_contents(GridContents contents) {
    contents_ = std::move(contents);
    const int rows = static_cast<int>(contents_.rows.size()) + (contents_.is_read_only ? 0 : 1);
    if (rows != rows_) {
        const bool grows = rows > rows_;
        grows ? beginInsertRows({}, rows_, rows - 1) : beginRemoveRows({}, rows, rows_ - 1);
        rows_ = rows;
        grows ? endInsertRows() : endRemoveRows();
    }
    if (const auto columns = static_cast<int>(contents_.columns.size()); columns != columns_) {
        const bool grows = columns > columns_;
        grows ? beginInsertColumns({}, columns_, columns - 1) : beginRemoveColumns({}, columns, columns_ - 1);
        columns_ = columns;
        grows ? endInsertColumns() : endRemoveColumns();
    }
    repaint();
}

void GridCells::set_problems(std::map<std::pair<int, int>, Problem> problems) {
    problems_ = std::move(problems);
    repaint();
}

void GridCells::label_rows_by_keys(bool by_keys) {
    if (std::exchange(by_keys_, by_keys) != by_keys)
        repaint();
}

void GridCells::repaint() {
    if (rows_ == 0 || columns_ == 0)
        return;
    Q_EMIT dataChanged(index(0, 0), index(rows_ - 1, columns_ - 1));
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columns_ - 1);
    Q_EMIT headerDataChanged(Qt::Vertical, 0, rows_ - 1);
}

QString GridCells::text_at(int row, int column) const {
    const Rows& rows = contents_.rows;
    return row < std::ssize(rows) && column < std::ssize(rows[row]) ? qt(rows[row][column]) : QString();
}

QVariant GridCells::data(const QModelIndex& index, int role) const {
    const auto problem = problems_.find({index.column(), index.row()});
    const bool is_faulty = problem != problems_.end();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return text_at(index.row(), index.column());
    case Qt::ToolTipRole:
        return plain_tooltip(is_faulty ? sentence(problem->second.message) : text_at(index.row(), index.column()));
    case Qt::BackgroundRole:
        if (is_faulty)
            return QBrush(
                wash(color(problem->second.severity == Problem::Severity::error ? Role::danger : Role::warning), 2));
        return {};
    default: return {};
    }
}

QVariant GridCells::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole)
        return {};
    if (orientation == Qt::Horizontal)
        return section < std::ssize(contents_.columns) ? contents_.columns[section].heading : QString();
    return by_keys_ && contents_.has_own_headers ? text_at(section, 0).left(24) : contents_.labels.value(section, "+");
}

Qt::ItemFlags GridCells::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, !contents_.is_read_only);
}

bool GridCells::setData(const QModelIndex& index, const QVariant& value, int) {
    if (const QString text = value.toString().trimmed(); text != text_at(index.row(), index.column()))
        typed_({index.column(), index.row()}, text.toStdString());
    return true;
}

} // namespace takt::ui
