#pragma once

#include "engine/kernel/time_unit.hpp"
#include "engine/model/notation.hpp"
#include "engine/model/statistics.hpp"

#include <QAbstractTableModel>

namespace takt::ui {

/// The report of one run in plain words. Number and unit have a column each, so that a spreadsheet gets numbers.
class ReportModel : public QAbstractTableModel {
public:
    enum Column { block, type, statistic, value, unit, meaning, column_count };

    using QAbstractTableModel::QAbstractTableModel;

    /// With the same rows as before, the selection and the scrolling stay.
    void show(const std::vector<Row>& rows, Figures means, const Notation& notation);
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
    Notation unit_;
};

} // namespace takt::ui
