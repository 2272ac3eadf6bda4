#include "ui/studies/result_table.hpp"

#include "ui/style/text.hpp"

#include <QHeaderView>

#include <cmath>

namespace takt::ui {

class ResultTable::Lines : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void set(const QStringList& header, std::size_t count, std::function<Line(std::size_t)> make) {
        const bool same_shape = header == header_ && count == lines_.size() && count > 0;
        if (!same_shape)
            beginResetModel();
        header_ = header;
        lines_.assign(count, {});
        make_ = std::move(make);
        if (same_shape)
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        else
            endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(lines_.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(header_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        Line& line = lines_[index.row()];
        if (line.empty())
            line = make_(index.row());
        if (index.column() >= std::ssize(line))
            return {};
        const Cell& cell = line[index.column()];
        switch (role) {
        case Qt::DisplayRole: return cell.text;
        case Qt::ToolTipRole: return cell.text.size() > 24 ? plain_tooltip(cell.text) : QVariant();
        case Qt::UserRole: return std::isnan(cell.key) ? QVariant() : cell.key;
        case Qt::ForegroundRole: return cell.color.isValid() ? cell.color : QVariant();
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? header_.value(section) : QVariant();
    }

private:
    QStringList header_;
    std::function<Line(std::size_t)> make_;
    mutable std::vector<Line> lines_;
};

ResultTable::ResultTable(const QString& accessible_name) : lines_(new Lines(this)) {
    setAccessibleName(accessible_name);
    setModel(lines_);
    horizontalHeader()->setResizeContentsPrecision(200);
}

void ResultTable::set(const QStringList& header, std::vector<Line> lines) {
    const std::size_t count = lines.size();
    set(header, count, [lines = std::move(lines)](std::size_t n) { return lines[n]; });
}

void ResultTable::set(const QStringList& header, std::size_t count, std::function<Line(std::size_t)> make) {
    constexpr int widest = 280;
    lines_->set(header, count, std::move(make));
    needed_width_ = style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    for (int column = 0; column < header.size(); ++column) {
        const int heading = fontMetrics().horizontalAdvance(header[column]) + 16;
        const int width = std::min(std::max(sizeHintForColumn(column) + 2, heading), widest);
        setColumnWidth(column, width);
        needed_width_ += width;
    }
    updateGeometry();
}

int ResultTable::selected_line() const {
    const QModelIndexList selected = selectedIndexes();
    return selected.empty() ? -1 : source_row(selected.front());
}

} // namespace takt::ui
