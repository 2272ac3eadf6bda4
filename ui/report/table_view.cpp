#include "ui/report/table_view.hpp"

#include "ui/dialogs/decimal_choice.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QRegularExpression>
#include <QSortFilterProxyModel>

namespace takt::ui {

namespace {

class SortedByKey : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        const QVariant first = left.data(Qt::UserRole);
        const QVariant second = right.data(Qt::UserRole);
        if (!first.isValid() && !second.isValid())
            return QSortFilterProxyModel::lessThan(left, right);
        return first.isValid() != second.isValid() ? second.isValid()
                                                   : QVariant::compare(first, second) == QPartialOrdering::Less;
    }
};

/// A spreadsheet would split a text at a tab, read a quotation mark as quoting, and run a formula.
QString spreadsheet_cell(const QVariant& data, bool is_figure, Decimal decimal) {
    static const QRegularExpression decimal_point(R"((?<=\d)\.(?=\d))");
    QString text = data.toString().simplified();
    bool is_number = false;
    text.toDouble(&is_number);
    if (decimal == Decimal::comma && (is_number || is_figure))
        text.replace(decimal_point, ",");
    if (!is_number && !text.isEmpty() && QString("=+-@\"").contains(text.front()))
        text.prepend('\'');
    return text;
}

} // namespace

TableView::TableView(QWidget* parent) : QTableView(parent), sorted_(new SortedByKey(this)) {
    sorted_->setFilterKeyColumn(-1);
    sorted_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    sorted_->setSortCaseSensitivity(Qt::CaseInsensitive);
    QTableView::setModel(sorted_);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(22);
    verticalHeader()->setDefaultSectionSize(22);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setSortIndicatorClearable(true);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
}

void TableView::setModel(QAbstractItemModel* model) {
    sorted_->setSourceModel(model);
}

int TableView::source_row(const QModelIndex& index) const {
    return sorted_->mapToSource(index).row();
}

void TableView::filter(const QString& text) {
    sorted_->setFilterFixedString(text.trimmed());
}

QString TableView::as_text() const {
    const Decimal decimal = export_decimal();
    const auto line = [&](const auto& cell_at) {
        QStringList cells;
        for (int column = 0; column < sorted_->columnCount(); ++column)
            if (!isColumnHidden(column))
                cells << spreadsheet_cell(cell_at(column, Qt::DisplayRole),
                                          cell_at(column, Qt::UserRole).typeId() == QMetaType::Double, decimal);
        return cells.join('\t') + '\n';
    };
    QString text = line([&](int column, int role) { return sorted_->headerData(column, Qt::Horizontal, role); });
    const bool all = !selectionModel()->hasSelection();
    for (int row = 0; row < sorted_->rowCount(); ++row)
        if (all || selectionModel()->rowIntersectsSelection(row))
            text += line([&](int column, int role) { return sorted_->index(row, column).data(role); });
    return text;
}

void TableView::copy() const {
    QApplication::clipboard()->setText(as_text());
}

bool TableView::event(QEvent* event) {
    // The window has the same shortcuts for blocks.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll)) {
            event->accept();
            return true;
        }
    }
    return QTableView::event(event);
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copy();
    else
        QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy", this, &TableView::copy);
    menu->addAction("Copy all", this, [this] {
        clearSelection();
        copy();
    });
    menu->popup(event->globalPos());
}

} // namespace takt::ui
