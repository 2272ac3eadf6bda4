#include "ui/data/columns_form.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/series.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/shaded_cells.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableWidget>

namespace takt::ui {
namespace {

struct RoleField {
    const char* role;
    const char* caption;
    int row;
    int column;
    /// Empty if the role has no unit.
    QString unit_caption = {};
};

const std::vector<RoleField>& role_fields() {
    static const std::vector<RoleField> fields{{"time", "Arrival time", 0, 0, "Times are in"},
                                               {"date", "Date, if apart", 0, 2},
                                               {"type", "Entity type", 0, 3},
                                               {"priority", "Priority", 0, 4},
                                               {"order", "Order, if it has several rows", 1, 0},
                                               {"at", "Machine group of the step", 1, 1},
                                               {"duration", "Duration of the step", 1, 2, "Durations are in"}};
    return fields;
}

/// The header that a role means if the model does not say.
std::string header_called(const DataSheet& sheet, std::string_view role) {
    const auto found =
        std::ranges::find_if(sheet.columns, [&](const Column& column) { return column.is_called(role); });
    return found == sheet.columns.end() ? "" : found->header;
}

} // namespace

ColumnsForm::ColumnsForm(TimeUnit models_unit) : filter_(filter_field()), preview_(new QTableWidget) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(10);
    const auto on_edit = [this] {
        fill_choices("duration", roles_["duration"]->currentData().toString().toStdString());
        label_preview();
        Q_EMIT edited();
    };
    for (const RoleField& field : role_fields()) {
        QComboBox* choice = roles_[field.role] = new QComboBox;
        choice->setObjectName(field.role);
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setMinimumContentsLength(10);
        connect(choice, &QComboBox::activated, this, on_edit);
        const bool wide = choice->objectName() == "duration";
        grid->addLayout(captioned(field.caption, choice), field.row, field.column, 1, wide ? 2 : 1);
        if (field.unit_caption.isEmpty())
            continue;
        UnitChoice* unit = units_[field.role] = new UnitChoice(models_unit);
        connect(unit, &QComboBox::activated, this, on_edit);
        grid->addLayout(captioned(field.unit_caption, unit), field.row, field.column + (wide ? 2 : 1));
    }
    for (int column = 0; column < grid->columnCount(); ++column)
        grid->setColumnStretch(column, 1);
    grid->addLayout(captioned("Only rows where", filter_), 2, 0, 1, -1);
    connect(filter_, &QLineEdit::textEdited, this, &ColumnsForm::edited);

    preview_->setAccessibleName("The first rows of the file");
    preview_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    preview_->setSelectionMode(QAbstractItemView::NoSelection);
    preview_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    preview_->setTabKeyNavigation(false);
    preview_->setWordWrap(false);
    preview_->setItemDelegate(new ShadedCells(this));
    preview_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    preview_->horizontalHeader()->setMaximumSectionSize(260);
    preview_->verticalHeader()->setDefaultSectionSize(26);
    set_look(*preview_, "framed");
    grid->addWidget(preview_, 3, 0, 1, -1);
    grid->setRowStretch(3, 1);
}

void ColumnsForm::set(DataSheet first_rows, const Table& columns) {
    sheet_ = std::move(first_rows);
    given_ = columns;
    for (const RoleField& field : role_fields()) {
        const std::string text =
            columns.contains(field.role) ? columns[field.role].text : header_called(sheet_, field.role);
        const ColumnChoice chosen =
            header_called(sheet_, text).empty() ? parse_column_choice(text) : ColumnChoice{text};
        const std::string gap = std::string(chosen.header).append(" - ").append(chosen.subtracted);
        fill_choices(field.role, chosen.subtracted.empty() ? header_called(sheet_, chosen.header) : gap);
        if (units_.contains(field.role))
            units_[field.role]->choose(chosen.unit);
    }
    filter_->setText(qt(columns["where"].text));

    preview_->setRowCount(static_cast<int>(sheet_.rows()));
    preview_->setColumnCount(static_cast<int>(sheet_.columns.size()));
    for (int row = 0; row < preview_->rowCount(); ++row) {
        preview_->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(sheet_.lines[row])));
        for (int column = 0; column < preview_->columnCount(); ++column)
            preview_->setItem(row, column, new QTableWidgetItem(qt(sheet_.columns[column][row]).left(200)));
    }
    label_preview();
}

void ColumnsForm::fill_choices(const std::string& role, const std::string& chosen) {
    QComboBox& choice = *roles_[role];
    choice.clear();
    choice.addItem(role == "time" ? "All at time 0" : "—", QString());
    for (const Column& column : sheet_.columns)
        choice.addItem(qt(column.header), qt(column.header));
    const int start = roles_["time"]->currentIndex() - 1;
    if (role == "duration" && start >= 0)
        for (const Column& end : sheet_.columns)
            if (const Column& from = sheet_.columns[start]; &end != &from && form_of(end) == form_of(from))
                choice.addItem(QString("From %1 to %2").arg(qt(from.header), qt(end.header)),
                               qt(end.header + " - " + from.header));
    if (choice.findData(qt(chosen)) < 0 && !chosen.empty())
        choice.addItem(qt(chosen), qt(chosen));
    choice.setCurrentIndex(std::max(0, choice.findData(qt(chosen))));
}

Table ColumnsForm::columns() const {
    Table columns = given_;
    for (const RoleField& field : role_fields()) {
        std::string text = roles_.at(field.role)->currentData().toString().toStdString();
        if (!text.empty() && units_.contains(field.role))
            text += units_.at(field.role)->suffix();
        const bool needed = field.role == std::string_view("time");
        const bool implied = text == header_called(sheet_, field.role) && !(needed && text.empty());
        columns.set(field.role, implied ? "" : text.empty() ? std::string(no_column) : text);
    }
    columns.set("where", filter_->text().trimmed().toStdString());
    return columns;
}

void ColumnsForm::show_only_stamps(bool only) {
    for (const auto& [role, choice] : roles_)
        choice->setEnabled(!only || role == "time" || role == "date");
    units_["duration"]->setEnabled(!only);
}

void ColumnsForm::label_preview() {
    for (int column = 0; column < preview_->columnCount(); ++column) {
        const auto role =
            std::ranges::find_if(roles_, [&](const auto& each) { return each.second->currentIndex() == column + 1; });
        const QString header = qt(sheet_.columns[column].header);
        const bool is_end = roles_["duration"]->currentData().toString().startsWith(header + " - ");
        const bool plain = role == roles_.end() && !is_end;
        auto* heading = new QTableWidgetItem(header + '\n' + (plain ? "attribute" : is_end ? "end" : qt(role->first)));
        preview_->setHorizontalHeaderItem(column, heading);
        for (int row = 0; row < preview_->rowCount(); ++row)
            preview_->item(row, column)->setBackground(plain ? QBrush() : wash(color(Role::accent)));
    }
    preview_->resizeColumnsToContents();
}

} // namespace takt::ui
