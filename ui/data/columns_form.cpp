#include "ui/data/columns_form.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/guess.hpp"
#include "engine/data/series.hpp"
#include "engine/data/text.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/shaded_cells.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QCheckBox>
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
    static const std::vector<RoleField> fields{{"time", "Time", 0, 0, "Times are in"},
                                               {"date", "Date, if apart", 0, 2},
                                               {"type", "Entity type", 0, 3},
                                               {"priority", "Priority", 0, 4},
                                               {"order", "Order, if it has several rows", 1, 0},
                                               {"at", "Machine group of the step", 1, 1},
                                               {"duration", "Duration of the step", 1, 2, "Durations are in"},
                                               {"lifecycle", "Start or complete", 1, 4},
                                               {"resource", "Who did the step", 2, 2},
                                               {"count", "Arrivals in the row", 2, 2},
                                               {"until", "End, if apart", 0, 1},
                                               {"value", "Figures", 0, 3}};
    return fields;
}

/// A field below its caption, which hide together.
QWidget* boxed(const QString& caption, QWidget* field) {
    auto* box = new QWidget;
    box->setLayout(captioned(caption, field));
    box->layout()->setContentsMargins({});
    return box;
}

std::string header_called(const DataSheet& sheet, std::string_view role) {
    const auto found =
        std::ranges::find_if(sheet.columns, [&](const Column& column) { return column.is_called(role); });
    return found == sheet.columns.end() ? "" : found->header;
}

/// The header that a role means if the model does not say.
std::string implied_header(const DataSheet& sheet, std::string_view role) {
    return std::ranges::count(column_roles, role) > 0 ? header_called(sheet, role) : "";
}

} // namespace

ColumnsForm::ColumnsForm(TimeUnit models_unit)
    : gaps_(new QCheckBox("Gaps between steps are delays")),
      spread_(new QCheckBox("They come at random until the next row")), filter_(filter_field()),
      preview_(new QTableWidget) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(10);
    const auto on_edit = [this] {
        fill_choices("duration", chosen("duration"));
        // Steps that turn out to have their own stamps are those of a log.
        if (gaps_->isHidden())
            gaps_->setChecked(chosen("duration") == from_stamps ||
                              chosen("duration").ends_with(" - " + chosen("time")));
        show_roles();
        Q_EMIT edited();
    };
    for (const RoleField& field : role_fields()) {
        QComboBox* choice = roles_[field.role] = new QComboBox;
        choice->setObjectName(field.role);
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setMinimumContentsLength(10);
        connect(choice, &QComboBox::activated, this, on_edit);
        const bool wide = choice->objectName() == "duration";
        grid->addWidget(boxes_[field.role] = boxed(field.caption, choice), field.row, field.column, 1, wide ? 2 : 1);
        if (field.unit_caption.isEmpty())
            continue;
        UnitChoice* unit = units_[field.role] = new UnitChoice(models_unit);
        connect(unit, &QComboBox::activated, this, on_edit);
        grid->addWidget(boxes_[field.role + std::string(" unit")] = boxed(field.unit_caption, unit), field.row,
                        field.column + (wide ? 2 : 1));
    }
    for (int column = 0; column < grid->columnCount(); ++column)
        grid->setColumnStretch(column, 1);
    grid->addLayout(captioned("Only rows where", filter_), 2, 0, 1, 2);
    for (QCheckBox* option : {gaps_, spread_}) {
        grid->addWidget(option, 2, 3, 1, 2, Qt::AlignBottom);
        option->setMinimumHeight(filter_->sizeHint().height());
        connect(option, &QCheckBox::clicked, this, on_edit);
    }
    spread_->setObjectName("spread");
    gaps_->setObjectName("gaps");
    gaps_->setToolTip("For a log of when steps were done: an order is held up for as long as it did not go on although "
                      "somebody was free.");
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
            columns.contains(field.role) ? columns[field.role].text : implied_header(sheet_, field.role);
        const ColumnChoice chosen =
            header_called(sheet_, text).empty() ? parse_column_choice(text) : ColumnChoice{text};
        const std::string gap = std::string(chosen.header).append(" - ").append(chosen.subtracted);
        fill_choices(field.role, text == from_stamps         ? text
                                 : chosen.subtracted.empty() ? header_called(sheet_, chosen.header)
                                                             : gap);
        if (units_.contains(field.role))
            units_[field.role]->choose(chosen.unit);
    }
    gaps_->setChecked(columns.contains("gaps") && columns["gaps"].text != no_column);
    spread_->setChecked(folded(columns["spread"].text) == "true");
    filter_->setText(qt(columns["where"].text));

    preview_->setRowCount(static_cast<int>(sheet_.rows()));
    preview_->setColumnCount(static_cast<int>(sheet_.columns.size()));
    for (int row = 0; row < preview_->rowCount(); ++row) {
        preview_->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(sheet_.lines[row])));
        for (int column = 0; column < preview_->columnCount(); ++column)
            preview_->setItem(row, column, new QTableWidgetItem(qt(sheet_.columns[column][row]).left(200)));
    }
    show_roles();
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
    if (role == "duration" && start >= 0)
        choice.addItem("From the stamps of the order's rows", qt(from_stamps));
    if (choice.findData(qt(chosen)) < 0 && !chosen.empty())
        choice.addItem(qt(chosen), qt(chosen));
    choice.setCurrentIndex(std::max(0, choice.findData(qt(chosen))));
}

Table ColumnsForm::columns() const {
    Table columns = given_;
    for (const RoleField& field : role_fields()) {
        if (!has_role(field.role) && std::ranges::count(column_roles, field.role) == 0) {
            columns.set(field.role, {});
            continue;
        }
        std::string text = chosen(field.role);
        if (!text.empty() && text != from_stamps && units_.contains(field.role))
            text += units_.at(field.role)->suffix();
        const bool needed = field.role == std::string_view("time");
        const bool implied =
            use_ != Use::time_table && text == implied_header(sheet_, field.role) && !(needed && text.empty());
        columns.set(field.role, implied ? "" : text.empty() ? std::string(no_column) : text);
    }
    if (!gaps_->isChecked() || gaps_->isHidden())
        columns.set("gaps", {});
    else if (!columns.contains("gaps") || columns["gaps"].text == no_column)
        columns.set("gaps", std::string(usual_gap_delay));
    columns.set("spread", spread_->isChecked() && !spread_->isHidden() ? "true" : "");
    columns.set("table", {});
    columns.set("where", filter_->text().trimmed().toStdString());
    return columns;
}

void ColumnsForm::set_use(Use use) {
    use_ = use;
    show_roles();
}

std::string ColumnsForm::chosen(const std::string& role) const {
    return roles_.at(role)->currentData().toString().toStdString();
}

bool ColumnsForm::has_role(std::string_view role) const {
    if (role == "time" || role == "date")
        return true;
    if (role == "until" || role == "value")
        return use_ == Use::time_table;
    // The two share a place.
    if (role == "resource" || role == "count")
        return use_ == Use::rows && (role == "count") == (chosen("at").empty() || !chosen("count").empty());
    return use_ == Use::rows && (role != "lifecycle" || chosen("duration") == from_stamps);
}

void ColumnsForm::show_roles() {
    for (const auto& [role, choice] : roles_)
        boxes_[role]->setVisible(has_role(role));
    boxes_["duration unit"]->setVisible(has_role("duration") && !has_role("lifecycle"));
    boxes_["time unit"]->setVisible(use_ != Use::time_table);
    gaps_->setVisible(has_role("at") && !chosen("at").empty() && !chosen("duration").empty());
    spread_->setVisible(has_role("count") && !chosen("count").empty() && gaps_->isHidden());
    label_preview();
}

void ColumnsForm::label_preview() {
    for (int column = 0; column < preview_->columnCount(); ++column) {
        const auto role = std::ranges::find_if(roles_, [&](const auto& each) {
            return has_role(each.first) && each.second->currentIndex() == column + 1;
        });
        const QString header = qt(sheet_.columns[column].header);
        const bool is_end =
            has_role("duration") && roles_["duration"]->currentData().toString().startsWith(header + " - ");
        const bool plain = role == roles_.end() && !is_end;
        auto* heading = new QTableWidgetItem(header + '\n' +
                                             (plain    ? (use_ == Use::rows ? "attribute" : "")
                                              : is_end ? "end"
                                                       : qt(role->first)));
        preview_->setHorizontalHeaderItem(column, heading);
        for (int row = 0; row < preview_->rowCount(); ++row)
            preview_->item(row, column)->setBackground(plain ? QBrush() : wash(color(Role::accent)));
    }
    preview_->resizeColumnsToContents();
}

} // namespace takt::ui
