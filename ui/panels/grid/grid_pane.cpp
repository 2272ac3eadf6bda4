#include "ui/panels/grid/grid_pane.hpp"

#include "ui/panels/grid/grid_cells.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/style/text.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

constexpr int grid_row_height = 25;
constexpr int narrowest_column = 64;
constexpr int widest_column = 300;

} // namespace

GridPane::GridPane(Document& document)
    : document_(document), cells_(new GridCells(
                               [this](QPoint cell, const std::string& text) {
                                   change("Change cell", [&](Model& model) { source_->write(model, cell, {{text}}); });
                               },
                               this)),
      view_(new QTableView), title_(plain_label({}, "title")), hint_(plain_label({}, "small")), search_(new QLineEdit),
      commands_(new QWidget) {
    setObjectName("grid pane");
    view_->setObjectName("grid");
    view_->setModel(cells_);
    view_->setWordWrap(false);
    view_->setSelectionMode(QAbstractItemView::ContiguousSelection);
    view_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                           QAbstractItemView::AnyKeyPressed);
    view_->setProperty("look", "framed");
    view_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    view_->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    view_->verticalHeader()->setDefaultSectionSize(grid_row_height);
    view_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view_->installEventFilter(this);
    search_->setObjectName("grid search");
    search_->setPlaceholderText("Find rows");
    search_->setAccessibleName("Find rows");
    search_->setProperty("look", "search");
    search_->setClearButtonEnabled(true);
    search_->setFixedWidth(160);
    for (QLabel* label : {title_, hint_})
        label->setMinimumWidth(1);

    (new QHBoxLayout(commands_))->setContentsMargins({});
    commands_->layout()->setSpacing(14);
    auto* top = new QGridLayout;
    top->setHorizontalSpacing(16);
    top->setVerticalSpacing(0);
    top->setColumnStretch(0, 1);
    top->addWidget(title_, 0, 0);
    top->addWidget(commands_, 0, 1);
    top->addWidget(search_, 0, 2);
    top->addWidget(hint_, 1, 0, 1, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 14, 10);
    column->addLayout(top);
    column->addWidget(view_, 1);

    connect(&document, &Document::changed, this, &GridPane::refresh);
    connect(&document, &Document::checked, this, &GridPane::mark_problems);
    connect(search_, &QLineEdit::textChanged, this, &GridPane::narrow);
    connect(view_->horizontalHeader(), &QHeaderView::sectionDoubleClicked, this, &GridPane::edit_header);
    connect(view_->horizontalScrollBar(), &QScrollBar::valueChanged, this,
            [this](int first_column) { cells_->label_rows_by_keys(first_column > 0); });
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& cell) {
        if (const std::vector<int>& steps = cells_->contents().steps; cell.isValid() && cell.row() < std::ssize(steps))
            Q_EMIT step_chosen(steps[cell.row()]);
    });
}

void GridPane::show_subject(const GridSubject& subject) {
    if (std::exchange(subject_, subject) == subject)
        return;
    search_->clear();
    cells_->set_contents({.is_read_only = true});
    qDeleteAll(commands_->findChildren<QPushButton*>());
    source_ = subject.name.empty()                 ? nullptr
              : subject.part == Place::Part::table ? table_source(subject.name)
                                                   : route_source(subject.name);
    if (!source_)
        return;
    for (const GridCommand& command : source_->commands()) {
        auto* button = new QPushButton(command.text);
        button->setObjectName(command.text);
        button->setCursor(Qt::PointingHandCursor);
        set_look(*button, "link");
        connect(button, &QPushButton::clicked, this, [this, command] { run(command); });
        commands_->layout()->addWidget(button);
    }
    refresh();
    const QAbstractItemDelegate* old = view_->itemDelegate();
    view_->setItemDelegate(new CellDelegate(
        document_.model(), cells_->contents().has_own_headers ? std::vector<TableColumn>() : cells_->contents().columns,
        view_));
    delete old;
    mark_problems();
    move_to({});
}

void GridPane::refresh() {
    if (!source_)
        return;
    const int columns = cells_->columnCount();
    cells_->set_contents(source_->read(document_.model()));
    const GridContents& contents = cells_->contents();
    title_->setText(contents.title);
    hint_->setText(contents.hint);
    view_->setAccessibleName(contents.title);
    commands_->setVisible(!contents.is_read_only);
    if (cells_->columnCount() != columns)
        fit_columns();
    narrow();
}

void GridPane::fit_columns() {
    const GridContents& contents = cells_->contents();
    const QFontMetrics metrics = view_->fontMetrics();
    const int least = contents.has_own_headers || contents.is_read_only ? narrowest_column : 2 * narrowest_column + 20;
    view_->horizontalHeader()->setStretchLastSection(!contents.has_own_headers);
    for (int column = 0; column < cells_->columnCount(); ++column) {
        std::string_view longest;
        for (const Cells& row : contents.rows)
            longest = row[column].size() > longest.size() ? row[column] : longest;
        const int wanted = std::max(metrics.horizontalAdvance(qt(longest).left(100)),
                                    metrics.horizontalAdvance(contents.columns[column].heading.left(100)));
        view_->setColumnWidth(
            column, std::clamp(wanted + 22, least, contents.has_own_headers ? widest_column : narrowest_column * 3));
    }
}

void GridPane::mark_problems() {
    if (!source_)
        return;
    const std::vector<Problem>& problems = document_.compiled().problems;
    std::vector<Place> places(problems.size());
    std::ranges::transform(problems, places.begin(), &Problem::place);
    std::map<std::pair<int, int>, Problem> by_cell;
    if (!places.empty())
        for (std::size_t n = 0; const std::optional<QPoint> cell : source_->cells_of(document_.model(), places))
            if (const Problem& problem = problems[n++]; cell)
                by_cell.try_emplace({cell->x(), cell->y()}, problem);
    cells_->set_problems(std::move(by_cell));
}

void GridPane::narrow() {
    const QString wanted = search_->text().trimmed();
    const auto matches = [&](const std::string& cell) { return qt(cell).contains(wanted, Qt::CaseInsensitive); };
    const Rows& rows = cells_->contents().rows;
    for (int row = 0; row < cells_->rowCount(); ++row)
        if (const bool hidden =
                !wanted.isEmpty() && (row >= std::ssize(rows) || std::ranges::none_of(rows[row], matches));
            hidden != view_->isRowHidden(row))
            view_->setRowHidden(row, hidden);
}

void GridPane::go_to(const Place& place) {
    if (const auto cell = source_ ? source_->cells_of(document_.model(), {place}).front() : std::nullopt) {
        search_->clear();
        move_to(*cell);
        view_->setFocus();
    }
}

void GridPane::move_to(QPoint cell) {
    // The view itself would extend the selection while a shortcut's keys are down.
    view_->selectionModel()->setCurrentIndex(cells_->index(std::min(cell.y(), cells_->rowCount() - 1), cell.x()),
                                             QItemSelectionModel::ClearAndSelect);
}

QModelIndexList GridPane::selected_in_view() const {
    QModelIndexList cells = view_->selectionModel()->selectedIndexes();
    cells.removeIf([this](const QModelIndex& cell) { return view_->isRowHidden(cell.row()); });
    std::ranges::sort(cells, std::less());
    return cells;
}

QRect GridPane::selected() const {
    QRect area;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection())
        area |= QRect(range.left(), range.top(), range.width(), range.height());
    return area.isNull() ? QRect(0, 0, 1, 1) : area;
}

void GridPane::change(const QString& label, const std::function<void(Model&)>& apply) {
    try {
        if (cells_->contents().is_read_only)
            throw InputError(cells_->contents().hint.toStdString());
        document_.edit(label, apply);
    } catch (const InputError& refusal) {
        Q_EMIT refused(refusal.what());
    }
}

void GridPane::run(const GridCommand& command) {
    view_->setFocus();
    const QRect cells = selected();
    if (cells.height() > 1 && !search_->text().isEmpty())
        return Q_EMIT refused("Clear the search first, since it hides some of these rows.");
    int row = cells.top();
    change(command.text, [&](Model& model) { row = command.apply(model, cells); });
    search_->clear();
    move_to({std::min(cells.left(), cells_->columnCount() - 1), row});
}

void GridPane::copy() const {
    const GridContents& contents = cells_->contents();
    Rows rows;
    if (contents.has_own_headers && selected() == QRect(0, 0, cells_->columnCount(), cells_->rowCount())) {
        rows.emplace_back();
        for (const TableColumn& column : contents.columns)
            rows.back().push_back(column.heading.toStdString());
    }
    for (int row = -1; const QModelIndex& cell : selected_in_view()) {
        if (cell.row() >= std::ssize(contents.rows))
            break;
        if (std::exchange(row, cell.row()) != cell.row())
            rows.emplace_back();
        rows.back().push_back(contents.rows[row][cell.column()]);
    }
    QApplication::clipboard()->setText(clipboard_text(rows));
}

/// A range brings its headers if the table is empty or all selected, or if it begins with the table's own.
void GridPane::paste() {
    Rows rows = cells_in(QApplication::clipboard()->text());
    if (rows.empty())
        return Q_EMIT refused("Copy some cells in a spreadsheet first.");
    search_->clear();
    const GridContents& contents = cells_->contents();
    const QRect area = selected();
    const auto heading = [](const TableColumn& column) { return column.heading.toStdString(); };
    const bool is_whole = contents.has_own_headers && area.topLeft().isNull() && rows.size() > 1 &&
                          (contents.rows.empty() || area.size() == QSize(cells_->columnCount(), cells_->rowCount()) ||
                           std::ranges::equal(rows.front(), contents.columns, {}, {}, heading));
    if (rows.size() == 1 && rows[0].size() == 1)
        rows = Rows(area.height(), Cells(area.width(), rows[0][0]));
    change("Paste", [&](Model& model) {
        is_whole ? source_->replace(model, rows) : source_->write(model, area.topLeft(), rows);
    });
    fit_columns();
}

void GridPane::clear_cells() {
    change("Clear cells", [this](Model& model) {
        for (const QModelIndex& cell : selected_in_view())
            if (!cell.data().toString().isEmpty())
                source_->write(model, {cell.column(), cell.row()}, {{""}});
    });
}

void GridPane::edit_header(int column) {
    const GridContents& contents = cells_->contents();
    if (!contents.has_own_headers || contents.is_read_only || column < 0)
        return;
    QHeaderView* header = view_->horizontalHeader();
    auto* line = new LineField(header->viewport());
    line->setObjectName("header");
    line->setAccessibleName("Header");
    line->setText(contents.columns[column].heading);
    line->setGeometry(header->sectionViewportPosition(column), 0, std::max(120, header->sectionSize(column)),
                      header->height());
    connect(cells_, &QAbstractItemModel::columnsRemoved, line, &QObject::deleteLater);
    connect(line, &QLineEdit::editingFinished, this, [this, line, column] {
        line->disconnect(this);
        line->deleteLater();
        if (line->isModified() && column < cells_->columnCount()) {
            change("Change header",
                   [&](Model& model) { source_->rename(model, column, line->text().trimmed().toStdString()); });
            fit_columns();
        }
        view_->setFocus();
    });
    line->show();
    line->selectAll();
    line->setFocus();
}

std::function<void()> GridPane::action_of(const QKeyEvent& key) {
    if (key.matches(QKeySequence::Copy))
        return [this] { copy(); };
    if (key.matches(QKeySequence::Cut))
        return [this] { copy(), clear_cells(); };
    if (key.matches(QKeySequence::Paste))
        return [this] { paste(); };
    if (key.matches(QKeySequence::SelectAll))
        return [this] { view_->selectAll(); };
    if (key.matches(QKeySequence::Find))
        return [this] { search_->setFocus(); };
    if (key.matches(QKeySequence::Delete) || key.key() == Qt::Key_Backspace)
        return [this] { clear_cells(); };
    if (key.key() == Qt::Key_F2 && key.modifiers() == Qt::ShiftModifier)
        return [this] { edit_header(view_->currentIndex().column()); };
    // The editor passes this key on once it has closed.
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        return [this] {
            QMetaObject::invokeMethod(
                this, [this] { move_to(selected().bottomLeft() + QPoint(0, 1)); }, Qt::QueuedConnection);
        };
    return {};
}

bool GridPane::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = static_cast<const QKeyEvent&>(*event);
    const std::function<void()> action = action_of(key);
    if (event->type() == QEvent::ShortcutOverride) {
        // The window's shortcuts are about the diagram.
        const bool is_typing = (key.modifiers() & ~(Qt::ShiftModifier | Qt::KeypadModifier)) == 0 &&
                               (key.key() < Qt::Key_F3 || key.key() > Qt::Key_F35);
        event->setAccepted(action || is_typing);
        return event->isAccepted();
    }
    if (action)
        action();
    return bool(action);
}

} // namespace takt::ui
