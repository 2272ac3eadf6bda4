#include "ui/panels/table_editor.hpp"

#include "ui/panels/fields.hpp"
#include "ui/panels/parameter_button.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPushButton>
#include <QTableWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include <set>

namespace takt::ui {
namespace {

constexpr int table_row_height = 27;
constexpr int most_rows_shown = 10;

} // namespace

TableEditor::TableEditor(Form& form, TableBinding binding)
    : form_(form), binding_(std::move(binding)), table_(new QTableWidget(0, static_cast<int>(binding_.columns.size()))),
      buttons_(new QHBoxLayout) {
    QStringList headings;
    for (const TableColumn& column : binding_.columns)
        headings << column.heading;
    table_->setHorizontalHeaderLabels(headings);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setFixedHeight(table_row_height);
    table_->verticalHeader()->setDefaultSectionSize(table_row_height);
    table_->verticalHeader()->hide();
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setWordWrap(false);
    table_->setShowGrid(false);
    table_->setItemDelegate(new CellDelegate(form.model(), binding_.columns, this));
    table_->setAccessibleName(binding_.noun + " table");
    table_->setProperty("look", "framed");
    table_->setTabKeyNavigation(false);
    table_->installEventFilter(this);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(table_);
    layout->addLayout(buttons_);
    QPushButton* add = link_button("+ Add " + binding_.noun, form, [this] { add_row(); });
    add->setObjectName("add " + binding_.noun);
    buttons_->addWidget(add);
    buttons_->addStretch();
    const auto add_row_button = [this](const QString& sign, const QString& name, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setIcon(icon(sign, Role::muted));
        button->setObjectName(sign + ' ' + binding_.noun);
        button->setAccessibleName(name);
        button->setToolTip(name);
        button->setProperty("look", "flat");
        connect(button, &QToolButton::clicked, this, act);
        buttons_->addWidget(button);
        row_buttons_ << button;
    };
    if (std::ranges::any_of(binding_.columns, [](const TableColumn& column) { return column.scope.has_value(); }))
        add_parameter_button();
    if (binding_.ordered) {
        add_row_button("up", "Move the row up", [this] { move_row(-1); });
        add_row_button("down", "Move the row down", [this] { move_row(1); });
    }
    add_row_button("remove", "Remove the row", [this] { remove_row(); });

    // In a mere list, a click chooses.
    if (binding_.columns.size() > 1)
        connect(table_, &QTableWidget::clicked, table_, qOverload<const QModelIndex&>(&QTableWidget::edit));
    table_->horizontalHeader()->setVisible(binding_.columns.size() > 1);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TableEditor::current_row_changed);
    connect(this, &TableEditor::current_row_changed, this, &TableEditor::row_chosen);
    connect(table_, &QTableWidget::pressed, this, &TableEditor::row_chosen);
    connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        const auto edit = [this, row = item->row(), column = item->column(),
                           text = item->text().trimmed().toStdString()](Model& model, Rows& rows) {
            set_cell(model, rows, row, column, text);
        };
        change("Change", edit);
    });
    form.follow([this] { refresh(); });
}

int TableEditor::current_row() const {
    return std::min(std::max(0, table_->currentRow()), static_cast<int>(rows_.size()) - 1);
}

void TableEditor::go_to(const std::string& name, int number) {
    const auto named = std::ranges::find(rows_, name, [](const Cells& cells) { return cells[0]; });
    const int row = named == rows_.end() ? number : static_cast<int>(named - rows_.begin());
    if (row >= 0 && row < table_->rowCount()) {
        table_->setCurrentCell(row, table_->columnCount() - 1);
        table_->setFocus();
    }
}

void TableEditor::add_button(QWidget* button) {
    buttons_->insertSpacing(1, 12);
    buttons_->insertWidget(2, button);
}

void TableEditor::fit_column(int column) {
    table_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
}

QPushButton* TableEditor::add_link(const QString& text, std::function<void()> act) {
    QPushButton* button = link_button(text, form_, std::move(act));
    add_button(button);
    return button;
}

void TableEditor::add_paste_button() {
    QPushButton* button = add_link("Paste rows", [this] { paste(true); });
    button->setObjectName("paste " + binding_.noun);
    button->setToolTip("Replace all rows by those copied from a spreadsheet");
}

void TableEditor::add_way_to(Place::Part part, const QString& text) {
    QPushButton* button = add_link(text, [this, part] { Q_EMIT form_.part_requested(part); });
    button->setObjectName("define " + binding_.noun);
    row_buttons_ << button;
    refresh();
}

void TableEditor::add_parameter_button() {
    const auto column = [this] {
        int found = table_->currentColumn();
        if (found < 0 || !binding_.columns[found].scope)
            for (found = table_->columnCount() - 1; !binding_.columns[found].scope;)
                --found;
        return found;
    };
    const Binding cell{[=, this](const Model&) { return rows_.empty() ? "" : rows_[current_row()][column()]; },
                       [=, this](Model& model, const std::string& text) {
                           Rows rows = rows_;
                           rows.at(current_row())[column()] = text;
                           binding_.set(model, rows);
                       }};
    const auto words = [=, this] {
        const std::string owner = binding_.columns[0].scope ? binding_.noun.toStdString() : rows_[current_row()][0];
        return owner + ' ' + binding_.columns[column()].heading.section(' ', 0, 0).toStdString();
    };
    auto* button = new ParameterButton(form_, *table_, cell, words);
    button->setObjectName("parameter " + binding_.noun);
    buttons_->addWidget(button);
    row_buttons_ << button;
}

void TableEditor::refresh() {
    rows_ = binding_.get(form_.model());
    const QSignalBlocker quiet(table_);
    const QSignalBlocker no_new_row(this);
    const int count = static_cast<int>(rows_.size());
    table_->setRowCount(count);
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < table_->columnCount(); ++column) {
            if (!table_->item(row, column))
                table_->setItem(row, column, new QTableWidgetItem);
            if (const QString text = qt(rows_[row][column]); text != table_->item(row, column)->text()) {
                table_->item(row, column)->setText(text);
                table_->item(row, column)->setToolTip(plain_tooltip(text));
            }
        }
    }
    table_->setFixedHeight((std::min(count, most_rows_shown) + (table_->columnCount() > 1 ? 1 : 0)) * table_row_height +
                           2);
    // The row of a definition is the one whose details are shown below.
    if (binding_.rename && count > 0 && table_->currentRow() < 0)
        table_->setCurrentCell(0, 0);
    table_->setVisible(count > 0);
    for (QWidget* button : row_buttons_)
        button->setVisible(count > 0);
}

bool TableEditor::change(const QString& verb, const std::function<void(Model&, Rows&)>& apply) {
    const bool done = form_.edit(verb + ' ' + binding_.noun, [&](Model& model) {
        Rows rows = rows_;
        apply(model, rows);
        binding_.set(model, rows);
    });
    form_.refresh();
    return done;
}

void TableEditor::set_cell(Model& model, Rows& rows, std::size_t row, std::size_t column,
                           const std::string& text) const {
    if (column == 0 && binding_.rename) {
        binding_.set(model, rows);
        binding_.rename(model, rows.at(row)[0], text);
        rows = binding_.get(model);
    } else {
        const TableColumn& described = binding_.columns[column];
        if (described.define && text != rows.at(row)[column] && !described.choices(model).contains(qt(text)))
            described.define(model, rows[row][column], text);
        rows.at(row)[column] = text;
    }
}

void TableEditor::add_row() {
    // What is being typed in another cell goes into the model first.
    table_->setFocus();
    if (change("Add", [this](Model& model, Rows& rows) { rows.push_back(binding_.fresh(model, rows)); }) &&
        !rows_.empty()) {
        table_->setCurrentCell(table_->rowCount() - 1, 0);
        table_->setFocus();
        table_->editItem(table_->currentItem());
    }
}

void TableEditor::remove_row() {
    if (const int row = current_row(); row >= 0)
        change("Remove", [row](Model&, Rows& rows) { rows.erase(rows.begin() + row); });
}

void TableEditor::move_row(int by) {
    const int row = current_row();
    if (row >= 0 && row + by >= 0 && row + by < std::ssize(rows_) &&
        change("Move", [=](Model&, Rows& rows) { std::swap(rows[row], rows[row + by]); }))
        table_->setCurrentCell(row + by, table_->currentColumn());
}

void TableEditor::paste(bool replace) {
    const Rows pasted = pasted_rows(QApplication::clipboard()->text());
    const std::size_t width = binding_.columns.size();
    if (pasted.empty() || std::ranges::any_of(pasted, [&](const Cells& cells) {
            return cells.size() > width || (replace && cells.size() < width);
        }))
        return Q_EMIT form_.refused(QString("Copy rows of %1 columns in a spreadsheet first.").arg(width));
    change("Paste", [&](Model& model, Rows& rows) {
        if (replace)
            rows.clear();
        std::size_t row = replace ? 0 : std::max(0, current_row());
        for (const Cells& cells : pasted) {
            if (row == rows.size())
                rows.push_back(binding_.fresh(model, rows));
            const std::size_t first = std::min<std::size_t>(std::max(0, table_->currentColumn()), width - cells.size());
            for (std::size_t n = 0; n < cells.size(); ++n)
                set_cell(model, rows, row, first + n, cells[n]);
            ++row;
        }
    });
}

bool TableEditor::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress || !table_->hasFocus())
        return false;
    const auto& key = static_cast<const QKeyEvent&>(*event);
    if (key.matches(QKeySequence::Paste))
        paste(false);
    else if (key.matches(QKeySequence::Delete))
        remove_row();
    else if (key.key() == Qt::Key_Insert)
        add_row();
    else if (key.key() == Qt::Key_Return && table_->currentItem())
        table_->editItem(table_->currentItem());
    else
        return false;
    return true;
}

TableEditor* add_table(Form& form, const std::string& key, const QString& label, const QString& help,
                       TableBinding binding) {
    auto* table = new TableEditor(form, std::move(binding));
    form.add_row(key, label, help, table);
    QObject::connect(&form, &Form::focusing, table, [table, key](const Place& place) {
        if (key.empty())
            table->go_to(place.name);
        else if (place.field == key)
            table->go_to(place.entry, std::max(0, place.index));
    });
    return table;
}

Rows rows_of(const Table& table) {
    Rows rows;
    for (const Entry& entry : table)
        rows.push_back({entry.name, entry.value.text});
    return rows;
}

Table table_of(const Rows& rows) {
    Table table;
    std::set<std::string> names;
    for (const Cells& cells : rows) {
        if (cells[0].empty() || cells[1].empty())
            throw InputError("A row needs both a name and a value.");
        if (!names.insert(cells[0]).second)
            throw InputError('"' + cells[0] + "\" is in the table already.");
        table.entries.push_back({cells[0], cells[1]});
    }
    return table;
}

std::string first_unused(const QStringList& names, const Rows& rows) {
    for (const QString& name : names)
        if (std::ranges::none_of(rows, [&](const Cells& cells) { return qt(cells[0]) == name; }))
            return name.toStdString();
    return {};
}

Rows pasted_rows(const QString& text) {
    // "1,200" could be either, so it stays as it is and is reported as a problem.
    static const QRegularExpression decimal_comma(R"(^-?(0,\d+|\d+,(\d{1,2}|\d{4,}))$)");
    static const QRegularExpression digit(R"(\d)");
    static const QRegularExpression line_end("[\r\n]");
    QStringList lines = text.split(line_end);
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    if (lines.size() > 1 && !lines[0].contains(digit) && lines[1].contains(digit))
        lines.removeFirst();
    Rows rows;
    for (const QString& line : lines) {
        rows.emplace_back();
        for (const QString& raw : line.split('\t')) {
            QString cell = raw.trimmed();
            rows.back().push_back((cell.contains(decimal_comma) ? cell.replace(',', '.') : cell).toStdString());
        }
    }
    return rows;
}

} // namespace takt::ui
