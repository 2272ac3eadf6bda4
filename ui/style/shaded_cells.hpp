#pragma once

#include <QPainter>
#include <QStyledItemDelegate>

namespace takt::ui {

/// Shows each cell's own ground, which Qt leaves out once a style sheet pads the cells.
class ShadedCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->fillRect(option.rect, index.data(Qt::BackgroundRole).value<QBrush>());
        QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace takt::ui
