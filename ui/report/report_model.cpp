#include "ui/report/report_model.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <cmath>

namespace takt::ui {

namespace {

QVariant report_alignment(int column) {
    const bool number = column == ReportModel::value;
    return static_cast<int>(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void ReportModel::show(const std::vector<Row>& rows, Figures means, const Notation& notation) {
    const bool same_rows = rows == rows_;
    if (!same_rows) {
        beginResetModel();
        rows_ = rows;
    }
    means_ = std::move(means);
    unit_ = notation;
    if (!same_rows)
        endResetModel();
    else if (!rows_.empty())
        Q_EMIT dataChanged(index(0, value), index(rowCount() - 1, unit));
}

int ReportModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int ReportModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : column_count;
}

QString ReportModel::text(std::size_t row, int column) const {
    const Row& about = rows_[row];
    const auto parts = [&] { return estimate_parts(about, {means_[row]}, unit_); };
    switch (column) {
    case block: return about.block.empty() ? "Whole model" : qt(about.block);
    case type: return qt(about.type);
    case statistic: return qt(statistic_label(about));
    case value: return qt(parts().value);
    case unit: return qt(parts().unit);
    default: {
        const Statistic* known = find_statistic(about);
        return known ? qt(known->help) : "A measure of this model.";
    }
    }
}

QVariant ReportModel::data(const QModelIndex& index, int role) const {
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole: return text(index.row(), column);
    case Qt::ToolTipRole:
        return plain_tooltip(text(index.row(), column == block || column == type ? column : static_cast<int>(meaning)));
    case Qt::TextAlignmentRole: return report_alignment(column);
    case Qt::ForegroundRole: return color(column > value ? Role::muted : Role::text);
    case Qt::UserRole: return column == value && !std::isnan(means_[index.row()]) ? means_[index.row()] : QVariant();
    default: return {};
    }
}

QVariant ReportModel::headerData(int section, Qt::Orientation orientation, int role) const {
    constexpr std::array headings{"Block", "Type", "Statistic", "Value", "Unit", "Meaning"};
    if (orientation != Qt::Horizontal || section < 0 || section >= column_count)
        return {};
    if (role == Qt::TextAlignmentRole)
        return report_alignment(section);
    return role == Qt::DisplayRole ? QString(headings[section]) : QVariant();
}

} // namespace takt::ui
