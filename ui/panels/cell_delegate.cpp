#include "ui/panels/cell_delegate.hpp"

#include "ui/panels/line_field.hpp"

#include <QComboBox>

namespace takt::ui {

CellDelegate::CellDelegate(const Model& model, std::vector<TableColumn> columns, QObject* parent)
    : ShadedCells(parent), model_(model), columns_(std::move(columns)) {}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const {
    const TableColumn column = index.column() < std::ssize(columns_) ? columns_[index.column()] : TableColumn();
    if (column.choices) {
        auto* box = new QComboBox(parent);
        box->setItemDelegate(new QStyledItemDelegate(box));
        if (column.define) {
            box->setEditable(true);
            box->setInsertPolicy(QComboBox::NoInsert);
            box->setCompleter(nullptr);
        }
        box->addItems(column.choices(model_));
        if (box->findText(index.data().toString()) < 0)
            box->addItem(index.data().toString());
        connect(box, &QComboBox::activated, this, [self = const_cast<CellDelegate*>(this), box] {
            // An editable box is also activated by losing the focus, after its view has closed it.
            if (!box->isHidden())
                Q_EMIT self->commitData(box);
        });
        return box;
    }
    auto* line = new LineField(parent);
    if (column.scope)
        line->complete_from(model_, *column.scope);
    // A long expression borrows the room of the cells to its left.
    connect(line, &QLineEdit::cursorPositionChanged, line, [line] {
        QRect area = line->geometry();
        area.setLeft(std::clamp(area.right() - line->fontMetrics().horizontalAdvance(line->text().left(200)) - 24, 0,
                                std::max(0, area.left())));
        line->setGeometry(area);
    });
    return line;
}

void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    // A view hands its editors the data again whenever any cell changes, which would wipe what is being typed.
    auto* box = qobject_cast<QComboBox*>(editor);
    auto* line = box ? box->lineEdit() : qobject_cast<QLineEdit*>(editor);
    if (line && line->isModified())
        return;
    if (box)
        box->setCurrentIndex(box->findText(index.data().toString()));
    QStyledItemDelegate::setEditorData(editor, index);
    if (box && line)
        line->selectAll();
}

} // namespace takt::ui
