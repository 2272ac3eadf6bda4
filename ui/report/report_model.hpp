#pragma once

#include "engine/kernel/time_unit.hpp"
#include "engine/model/statistics.hpp"

#include <QAbstractTableModel>

namespace takt::ui {

/// A report in plain words. Number, interval and unit have a column each, so that a spreadsheet gets numbers.
class ReportModel : public QAbstractTableModel {
public:
    enum Column { block, type, statistic, value, half_width, unit, meaning, column_count };

    using QAbstractTableModel::QAbstractTableModel;

    /// `half_widths` may be empty. With the same rows as before, the selection and the scrolling stay.
    void show(const std::vector<Row>& rows, Figures means, Figures half_widths, TimeUnit time_unit);
    const std::vector<Row>& rows() const { return rows_; }
    const Figures& means() const { return means_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString text(std::size_t row, int column) const;

    std::vector<Row> rows_;
    Figures means_;
    Figures half_widths_;
    TimeUnit unit_ = TimeUnit::minute;
};

} // namespace takt::ui
