#include "ui/data/form_parts.hpp"

#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace takt::ui {

UnitChoice::UnitChoice(TimeUnit models) {
    setToolTip("The unit of plain numbers. Clock times, dates and headers such as \"Work (s)\" bring their own.");
    addItems(
        {QString("%1, as the model").arg(qt(symbol(models))), "milliseconds", "seconds", "minutes", "hours", "days"});
}

void UnitChoice::choose(std::optional<TimeUnit> unit) {
    setCurrentIndex(unit ? static_cast<int>(*unit) + 1 : 0);
}

std::string UnitChoice::suffix() const {
    return currentIndex() == 0 ? "" : std::string(" in ").append(unit_symbols[currentIndex() - 1]);
}

SheetChoice::SheetChoice() {
    setObjectName("sheet");
    setAccessibleName("Sheet");
    setPlaceholderText("Choose a sheet");
    setSizeAdjustPolicy(AdjustToContents);
    hide();
}

void SheetChoice::set(const std::vector<std::string>& names, const std::string& current) {
    clear();
    for (const std::string& name : names)
        addItem("Sheet: " + qt(name), qt(name));
    setCurrentIndex(findData(qt(current), Qt::UserRole, Qt::MatchFixedString));
    setVisible(names.size() > 1 || (!names.empty() && !current.empty() && currentIndex() < 0));
}

std::string SheetChoice::chosen() const {
    return isHidden() ? "" : currentData().toString().toStdString();
}

QLineEdit* filter_field() {
    auto* field = new QLineEdit;
    field->setObjectName("where");
    field->setPlaceholderText("such as: outcome == \"done\" and [Work time] > 0");
    return field;
}

QBoxLayout* captioned(const QString& caption, QWidget* field) {
    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addWidget(plain_label(caption, "muted"));
    column->addWidget(field);
    field->setAccessibleName(caption);
    return column;
}

void add_lines(QBoxLayout& column, const std::vector<std::string>& lines, const char* look, std::size_t most) {
    for (std::size_t n = 0; n < std::min(lines.size(), most); ++n) {
        QLabel* line = plain_label(sentence(lines[n]), look);
        line->setWordWrap(true);
        column.addWidget(line);
    }
}

QPushButton* add_dialog_buttons(QDialog& dialog, QBoxLayout& column, const QString& accept_text) {
    auto* cancel = new QPushButton("Cancel");
    auto* accept = new QPushButton(accept_text);
    cancel->setAutoDefault(false);
    accept->setObjectName("accept");
    accept->setDefault(true);
    accept->setEnabled(false);
    set_look(*accept, "primary");
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, &dialog, &QDialog::accept);
    auto* row = new QHBoxLayout;
    row->addStretch();
    row->addWidget(cancel);
    row->addWidget(accept);
    column.addLayout(row);
    column.setContentsMargins(18, 16, 18, 16);
    column.setSpacing(10);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    return accept;
}

void ask_for_data_file(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                       const std::function<void(const std::filesystem::path&)>& take, bool any_file) {
    auto* chooser = new QFileDialog(parent, title, qt(folder.string()));
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setFileMode(QFileDialog::ExistingFile);
    chooser->setViewMode(QFileDialog::List);
    if (!any_file)
        chooser->setNameFilters({"Tables (*.csv *.tsv *.txt *.xlsx *.xlsm *.ods *.xes *.gz)", "All files (*)"});
    QObject::connect(chooser, &QDialog::accepted, parent,
                     [chooser, take] { take(chooser->selectedFiles().value(0).toStdString()); });
    chooser->open();
}

} // namespace takt::ui
